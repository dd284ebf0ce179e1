import type { ReactNode } from "react";
import type { Answer } from "../../api/use-query.js";
import { Answered } from "../../ui/answered.js";
import { QueryPanel } from "../../ui/query-panel.js";

interface Props<Data> {
  label: string;
  title: ReactNode;
  /** Menus and links, which stand beside the title. */
  actions?: ReactNode;
  className?: string;
  answer: Answer<Data>;
  children(data: Data): ReactNode;
}

/** A card with one answer, and the query behind it. */
export function Panel<Data>({ label, title, actions, className = "", answer, children }: Props<Data>) {
  return (
    <section className={`card panel ${className}`} aria-label={label}>
      <div className="card-head">
        <h2 tabIndex={-1} data-name={label}>
          {title}
        </h2>
        {actions}
      </div>
      <Answered answer={answer}>{children}</Answered>
      <QueryPanel answer={answer} />
    </section>
  );
}

/** The data of an answer, unless it is still that of the question before. A title is made of this, since it is not faded. */
export const currentOf = <Data,>({ data, loading }: Answer<Data>) => (loading ? undefined : data);
