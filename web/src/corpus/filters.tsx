import { useState } from "react";
import { pushRoute, replaceRoute } from "../route.js";
import { ConfidenceSlider } from "../ui/confidence-slider.js";
import { Choice } from "./choice.js";
import { FieldFilter } from "./field-filter.js";
import { FramePicker } from "./frame-picker.js";
import { linkToQuestion, settingOf, withSettings } from "./question.js";
import { RoleFilter } from "./role-filter.js";
import type { CorpusSelection } from "./selection.js";

const GRAMMAR: { setting: string; label: string; options: Record<string, string> }[] = [
  { setting: "negated", label: "Negation", options: { yes: "Negated", no: "Not negated" } },
  { setting: "modal", label: "Modality", options: { yes: "With a modal", no: "With no modal" } },
  { setting: "voice", label: "Voice", options: { active: "Active", passive: "Passive" } },
];

export function Filters({
  selection,
  frames,
  units,
}: {
  selection: CorpusSelection;
  frames: string[];
  units: string[];
}) {
  const { question, fields, roles } = selection;
  const [startsOpen] = useState(() => matchMedia("(width >= 900px)").matches);
  const changed = (changes: Record<string, string>) => linkToQuestion(withSettings(question, changes));
  const menu = (setting: string, label: string, options: [string, string][]) => (
    <div key={setting} className="filter">
      <span aria-hidden>{label}</span>
      <Choice {...{ question, setting, label }} options={[["", "Any"], ...options]} />
    </div>
  );

  return (
    <details className="card filters" open={startsOpen}>
      <summary>Filters</summary>
      <div className="filter-group">
        <h3>Frames</h3>
        <FramePicker question={question} frames={frames} />
        {settingOf(question, "frame") && (
          <label>
            <input
              type="checkbox"
              checked={settingOf(question, "descendants") === "yes"}
              onChange={(event) => pushRoute(changed({ descendants: event.target.checked ? "yes" : "" }))}
            />{" "}
            With frames that inherit
          </label>
        )}
        {units.length > 0 &&
          menu(
            "unit",
            "Word",
            units.map((unit) => [unit, unit]),
          )}
      </div>
      {roles.length > 0 && <RoleFilter question={question} roles={roles} />}
      <div className="filter-group">
        <h3>Target</h3>
        {GRAMMAR.map(({ setting, label, options }) => menu(setting, label, Object.entries(options)))}
        <ConfidenceSlider
          value={Number(settingOf(question, "minConfidence")) || 0}
          onChange={(least) => replaceRoute(changed({ minConfidence: least > 0 ? String(least) : "" }))}
        />
      </div>
      {fields.length > 0 && (
        <div className="filter-group">
          <h3>Documents</h3>
          {fields.map((field) => (
            <FieldFilter key={field.name} question={question} field={field} />
          ))}
        </div>
      )}
    </details>
  );
}
