import { useState } from "react";
import { pushRoute } from "../route.js";
import { Choice } from "./choice.js";
import { type Field, linkToQuestion, type Question, settingOf, withSettings } from "./question.js";

/** The filter on one metadata field: a range for numbers and dates, a menu for a few values, and a text box for many. */
export function FieldFilter({ question, field }: { question: Question; field: Field }) {
  const { name, type, min, max, values, valueCount } = field;
  const texts = values.map(({ value }) => String(value)).sort((left, right) => left.localeCompare(right));
  return (
    <div className="filter">
      <span aria-hidden title={name}>
        {name}
      </span>
      {type === "NUMBER" || type === "DATE" ? (
        <div className="halves">
          <Entry
            question={question}
            setting={`min.${name}`}
            label={`${name} from`}
            hint={hintOf(min, type)}
          />
          <Entry question={question} setting={`max.${name}`} label={`${name} to`} hint={hintOf(max, type)} />
        </div>
      ) : valueCount > values.length ? (
        <Entry question={question} setting={`is.${name}`} label={name} hint="Exact value" />
      ) : (
        <Choice
          question={question}
          setting={`is.${name}`}
          label={name}
          options={[["", "Any"], ...texts.map((text): [string, string] => [text, text])]}
        />
      )}
    </div>
  );
}

const hintOf = (bound: Field["min"], type: Field["type"]) =>
  type === "DATE" ? String(bound).slice(0, "2024-03".length) : String(bound);

/** A text box whose value takes effect on Enter or on losing the focus, since half a date would be an error. */
function Entry({
  question,
  setting,
  label,
  hint,
}: { question: Question } & Record<"setting" | "label" | "hint", string>) {
  const value = settingOf(question, setting) ?? "";
  const [state, setState] = useState({ value, typed: value });
  if (state.value !== value) setState({ value, typed: value });
  const commit = () => {
    const typed = state.typed.trim();
    if (typed !== value) pushRoute(linkToQuestion(withSettings(question, { [setting]: typed })));
  };
  return (
    <input
      aria-label={label}
      placeholder={hint}
      value={state.typed}
      onChange={(event) => setState({ value, typed: event.target.value })}
      onBlur={commit}
      onKeyDown={(event) => event.key === "Enter" && commit()}
    />
  );
}
