import type { Axis } from "../charts/axes.js";
import { Filter } from "../filters/filter.js";
import { Choice, type Option } from "../parts/choice.js";
import { Entry } from "../parts/entry.js";
import { isRelation, NO_ENTRY } from "../profile/profile-settings.js";
import { ask, type Changes } from "../question.js";
import { MAX_TYPED_LENGTH } from "../search/search-settings.js";
import { useSelection } from "../selection.js";
import { type Comparison, NO_ITEM, type Side, SUBJECTS } from "./comparison.js";

interface Props {
  comparison: Comparison;
  axes: Axis[];
  values: string[];
}

export function ComparisonForm({ comparison, axes, values }: Props) {
  const { question, fields } = useSelection();
  const { subject, who, axis, unit } = comparison;
  const change = (changes: Changes) => ask(question, { between: axis.key, ...NO_ITEM, ...changes });
  const units = fields
    .filter(({ name }) => name !== axis.field)
    .map(({ name }): Option => [name, `each ${name}`]);
  return (
    <div className="card comparison-form">
      <Filter label="Compare">
        <Choice
          label="Compare"
          value={subject}
          options={Object.entries(SUBJECTS)}
          onChange={(of) => change({ of })}
        />
      </Filter>
      {isRelation(subject) && (
        <Filter label="Who">
          <Entry
            label="Who"
            placeholder="A name or a noun"
            maxLength={MAX_TYPED_LENGTH}
            value={who}
            onCommit={(typed) => change({ who: typed, ...NO_ENTRY })}
          />
        </Filter>
      )}
      <Filter label="Between groups of">
        <Choice
          label="Between groups of"
          value={axis.key}
          options={axes.map(({ key, label }) => [key, label])}
          onChange={(between) => change({ between, a: "", b: "", per: "" })}
        />
      </Filter>
      <Filter label="Treat as independent">
        <Choice
          label="Treat as independent"
          value={unit ?? ""}
          options={[["", "each document"], ...units]}
          onChange={(per) => change({ per })}
        />
      </Filter>
      <div className="groups">
        {(["a", "b"] as const).map((side) => (
          <Group key={side} {...{ side, comparison, values, change }} />
        ))}
      </div>
    </div>
  );
}

interface GroupProps extends Omit<Props, "axes"> {
  side: Side;
  change(changes: Changes): void;
}

/** A menu for each value of a group, and one to add another. A value that is chosen leaves the other group. */
function Group({ side, comparison, values, change }: GroupProps) {
  const other = side === "a" ? "b" : "a";
  const own = comparison[side];
  const name = side === "a" ? "First group" : "Second group";
  const sorted = values.toSorted((left, right) => left.localeCompare(right, "en", { numeric: true }));
  const optionsBeside = (kept: string[]) =>
    sorted.filter((value) => !kept.includes(value)).map((value): Option => [value, value]);
  function set(chosen: string[]) {
    const left = comparison[other].filter((value) => !chosen.includes(value));
    // Taking the other group's only value makes the two change places.
    const isEmptied = left.length === 0 && comparison[other].length > 0;
    change({ [side]: chosen, [other]: isEmptied ? own.filter((value) => !chosen.includes(value)) : left });
  }
  const slots = own.length > 0 ? own : [""];
  const free = optionsBeside([...own, ...(comparison[other].length === 1 ? comparison[other] : [])]);
  const none: Option[] =
    own.length > 1 ? [["", "Remove"]] : side === "b" && values.length > 2 ? [["", "All the others"]] : [];
  return (
    <fieldset data-side={side}>
      <legend>{name}</legend>
      {slots.map((value, at) => (
        <Choice
          key={at}
          label={at === 0 ? name : `${name}, value ${at + 1}`}
          value={value}
          options={[...none, ...optionsBeside(own.toSpliced(at, 1))]}
          onChange={(chosen) => set(slots.with(at, chosen).filter(Boolean))}
        />
      ))}
      {own.length > 0 && free.length > 0 && (
        <Choice
          label={`Add to the ${name.toLowerCase()}`}
          value=""
          options={[["", "and…"], ...free]}
          onChange={(added) => set([...own, added])}
        />
      )}
    </fieldset>
  );
}
