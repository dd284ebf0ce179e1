import { replaceRoute } from "../../route.js";
import { ConfidenceSlider } from "../../ui/confidence-slider.js";
import { FilterGroup, MenuFilter } from "../filters/filter.js";
import { ask, linkToQuestion, settingOf } from "../question.js";
import { useSelection } from "../selection.js";
import { FramePicker } from "./frame-picker.js";
import { RoleFilter } from "./role-filter.js";

const GRAMMAR: { setting: string; label: string; options: Record<string, string> }[] = [
  { setting: "negated", label: "Negation", options: { yes: "Negated", no: "Not negated" } },
  { setting: "modal", label: "Modality", options: { yes: "With a modal", no: "With no modal" } },
  { setting: "voice", label: "Voice", options: { active: "Active", passive: "Passive" } },
];

export function FrameFilters({ roles, units }: { roles: string[]; units: string[] }) {
  const { question } = useSelection();
  return (
    <>
      <FilterGroup title="Frames">
        <FramePicker />
        {settingOf(question, "frame") && (
          <label>
            <input
              type="checkbox"
              checked={settingOf(question, "descendants") === "yes"}
              onChange={(event) => ask(question, { descendants: event.target.checked ? "yes" : "" })}
            />{" "}
            With frames that inherit
          </label>
        )}
        {units.length > 0 && (
          <MenuFilter setting="unit" label="Word" options={units.map((unit) => [unit, unit])} />
        )}
      </FilterGroup>
      {roles.length > 0 && <RoleFilter roles={roles} />}
      <FilterGroup title="Target">
        <div className="halves">
          {GRAMMAR.map(({ options, ...menu }) => (
            <MenuFilter key={menu.setting} {...menu} options={Object.entries(options)} />
          ))}
        </div>
        <ConfidenceSlider
          value={Number(settingOf(question, "minConfidence")) || 0}
          onChange={(least) =>
            replaceRoute(linkToQuestion(question, { minConfidence: least > 0 ? String(least) : "" }))
          }
        />
      </FilterGroup>
    </>
  );
}
