import type { ReactNode } from "react";
import { linkToSentences, settingOf } from "../question.js";
import { useSelection } from "../selection.js";
import { followTo, sentencesTitle } from "./follow.js";

interface Props {
  /** The settings that choose its sentences. */
  to: Record<string, string>;
  label?: string;
  children: ReactNode;
}

/** A number, as a link to the sentences that it counts. */
export function CountLink({ to, label, children }: Props) {
  const { question } = useSelection();
  return (
    <a
      className="pick"
      href={linkToSentences(question, to)}
      aria-label={label}
      aria-current={Object.entries(to).every(([key, value]) => (settingOf(question, key) ?? "") === value)}
      onClick={(event) => followTo(event, sentencesTitle)}
    >
      {children}
    </a>
  );
}
