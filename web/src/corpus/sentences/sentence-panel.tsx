import type { ReactNode } from "react";
import type { Answer } from "../../api/use-query.js";
import { Notice } from "../../ui/notice.js";
import { Paged, type PageInfo } from "../parts/paged.js";
import { Panel } from "../parts/panel.js";

interface Props<Data, Node> {
  /** What the sentences are of, if the filters do not say it all. */
  about: string | undefined;
  /** How many there are, once that is known. */
  total: string | undefined;
  actions: ReactNode;
  answer: Answer<Data>;
  pageOf(data: Data): { nodes: Node[]; pageInfo?: PageInfo };
  /** Draws each of the page's sentences as an item of a list. */
  children(nodes: Node[]): ReactNode;
}

/** The card that a page's numbers lead to. A page has at most one. */
export function SentencePanel<Data, Node>({
  about,
  total,
  actions,
  answer,
  pageOf,
  children,
}: Props<Data, Node>) {
  const title = <span aria-live="polite">{[about, total].filter(Boolean).join(": ") || "Sentences"}</span>;
  const empty = <Notice title="No sentence matches">Try another word, or take a filter away.</Notice>;
  return (
    <Panel label="Sentences" className="sentences" {...{ title, actions, answer }}>
      {(data) => (
        <Paged cursor="after" page={pageOf(data)} empty={empty}>
          <ol className="rows">{children(pageOf(data).nodes)}</ol>
        </Paged>
      )}
    </Panel>
  );
}
