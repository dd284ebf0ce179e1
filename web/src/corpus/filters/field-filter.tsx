import { Choice, type Option } from "../parts/choice.js";
import { Entry } from "../parts/entry.js";
import { ask, settingOf } from "../question.js";
import { type Field, useSelection } from "../selection.js";
import { withAnyValue, withFieldTest } from "./field-settings.js";
import { Filter } from "./filter.js";
import { readTyped } from "./typed-values.js";

/** The menu's value for the documents that have none. No value of a field has this character. */
const MISSING = "\u0001";

/** The filter on one metadata field: a range for numbers and dates, a menu for a few values, and a text box for many. */
export function FieldFilter({ field }: { field: Field }) {
  const { question, documentCount } = useSelection();
  const { name, type, min, max, values, valueCount } = field;
  const entry = (test: string, label: string, placeholder: string) => (
    <Entry
      {...{ label, placeholder }}
      value={settingOf(question, `${test}.${name}`) ?? ""}
      problemOf={(text) => readTyped(type, text).problem}
      onCommit={(text) => ask(withFieldTest(question, [`${test}.${name}`, text]))}
    />
  );
  const hintOf = (bound: Field["min"]) =>
    type === "DATE" ? String(bound).slice(0, "2024-03".length) : String(bound);

  if (type === "NUMBER" || type === "DATE") {
    return (
      <Filter label={name}>
        <div className="halves">
          {entry("min", `${name} from`, hintOf(min))}
          {entry("max", `${name} to`, hintOf(max))}
        </div>
      </Filter>
    );
  }
  if (valueCount > values.length) return <Filter label={name}>{entry("is", name, "Exact value")}</Filter>;

  const texts = values.map(({ value }) => String(value)).sort((left, right) => left.localeCompare(right));
  const chosen = settingOf(question, `missing.${name}`) ? MISSING : (settingOf(question, `is.${name}`) ?? "");
  const options: Option[] = [["", "Any"], ...texts.map((text): Option => [text, text])];
  if (field.documentCount < documentCount || chosen === MISSING) options.push([MISSING, `No ${name}`]);
  const choose = (value: string) =>
    ask(
      withAnyValue(question, name),
      value === MISSING ? { [`missing.${name}`]: "yes" } : { [`is.${name}`]: value },
    );
  return (
    <Filter label={name}>
      <Choice label={name} value={chosen} options={options} onChange={choose} />
    </Filter>
  );
}
