import { spaced } from "../../ui/format.js";
import { Choice, type Option } from "../parts/choice.js";
import { settingOf, show } from "../question.js";
import { useSelection } from "../selection.js";
import { FillerBars, FrameBars, PairBars } from "./count-bars.js";

/** The menu's value for counting frames. It cannot clash with a role, since roles begin with a capital. */
const FRAMES = "frames";

const optionsOf = (names: string[], prefix = "") =>
  names.map((name): Option => [name, prefix + spaced(name)]);

/** The commonest frames, fillers of a role, or pairs of fillers. */
export function Counts({ roles }: { roles: string[] }) {
  const { question } = useSelection();
  // Frames are not offered with both descendants and a role condition: a bar leads to one descendant, which may lack that role.
  const offered =
    settingOf(question, "descendants") && settingOf(question, "role") ? roles : [...roles, FRAMES];
  const role = offered.find((name) => name === settingOf(question, "count")) ?? offered[0] ?? FRAMES;
  const others = role === FRAMES ? [] : roles.filter((name) => name !== role);
  const otherRole = others.find((name) => name === settingOf(question, "against")) ?? "";
  const menus = roles.length > 0 && (
    <div className="menus">
      <Choice
        label="What to count"
        value={role}
        options={optionsOf(offered)}
        onChange={(count) => show(question, { count, against: count === otherRole ? role : otherRole })}
      />
      {others.length > 0 && (
        <Choice
          label="Role to pair it with"
          value={otherRole}
          options={[["", "alone"], ...optionsOf(others, "with ")]}
          onChange={(against) => show(question, { count: role, against })}
        />
      )}
    </div>
  );
  if (role === FRAMES) return <FrameBars menus={menus} />;
  return otherRole ? <PairBars {...{ menus, role, otherRole }} /> : <FillerBars {...{ menus, role }} />;
}
