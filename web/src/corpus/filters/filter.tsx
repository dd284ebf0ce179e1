import type { ReactNode } from "react";
import { Choice, type Option } from "../parts/choice.js";
import { ask, settingOf } from "../question.js";
import { useSelection } from "../selection.js";

/** A control with its label above it, where a long one has room. The control has the same words as its own name. */
export function Filter({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="filter">
      <bdi aria-hidden>{label.split(/(?<=[_.])/).flatMap((piece, at) => [piece, <wbr key={at} />])}</bdi>
      {children}
    </div>
  );
}

/** A filter that is one setting, chosen from a menu. */
export function MenuFilter({
  setting,
  label,
  options,
}: {
  setting: string;
  label: string;
  options: Option[];
}) {
  const { question } = useSelection();
  return (
    <Filter label={label}>
      <Choice
        label={label}
        value={settingOf(question, setting) ?? ""}
        options={[["", "Any"], ...options]}
        onChange={(value) => ask(question, { [setting]: value })}
      />
    </Filter>
  );
}

export function FilterGroup({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="filter-group">
      <h3>{title}</h3>
      {children}
    </div>
  );
}
