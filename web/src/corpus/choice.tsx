import { pushRoute } from "../route.js";
import { linkToQuestion, type Question, settingOf, withSettings } from "./question.js";

interface Props {
  question: Question;
  setting: string;
  label: string;
  options: [value: string, text: string][];
  /** What is chosen when the question does not say. */
  fallback?: string;
}

/** A menu for one setting. */
export function Choice({ question, setting, label, options, fallback = "" }: Props) {
  const value = settingOf(question, setting) ?? fallback;
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) =>
        pushRoute(linkToQuestion(withSettings(question, { [setting]: event.target.value })))
      }
    >
      {!options.some(([other]) => other === value) && <option>{value}</option>}
      {options.map(([other, text]) => (
        <option key={other} value={other}>
          {text}
        </option>
      ))}
    </select>
  );
}
