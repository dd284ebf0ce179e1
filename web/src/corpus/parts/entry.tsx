import { type ComponentProps, useId, useState } from "react";
import { useDraft } from "../../state/use-draft.js";

interface Props extends Pick<ComponentProps<"input">, "placeholder" | "list" | "maxLength" | "type"> {
  /** It must be unique on the page. */
  label: string;
  value: string;
  /** Why some text cannot take effect, if it cannot. */
  problemOf?(text: string): string | undefined;
  onCommit(text: string): void;
}

/** A text box that takes effect before whatever the user does next. Text that cannot take effect stays, and is marked. */
export function Entry({ label, value, problemOf, onCommit, ...rest }: Props) {
  const [isTyping, setTyping] = useState(false);
  const check = (text: string) => (text.trim() ? problemOf?.(text.trim()) : undefined);
  const commit = (text: string) => {
    setTyping(false);
    return !check(text) && onCommit(text.trim());
  };
  const [draft, setDraft] = useDraft(label, value, commit, { onPause: false });
  const problem = isTyping ? undefined : check(draft);
  const id = useId();
  return (
    <>
      <input
        {...rest}
        dir="auto"
        autoComplete="off"
        aria-label={label}
        aria-invalid={Boolean(problem)}
        aria-describedby={problem && id}
        value={draft}
        onChange={(event) => {
          setTyping(event.target.value !== value);
          setDraft(event.target.value);
        }}
      />
      {problem && (
        <p className="problem" id={id} role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
