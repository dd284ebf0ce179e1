import { useNote } from "../../route.js";
import { spaced } from "../../ui/format.js";
import { FilterGroup } from "../filters/filter.js";
import { Choice } from "../parts/choice.js";
import { Entry } from "../parts/entry.js";
import { adding, ask } from "../question.js";
import { useSelection } from "../selection.js";
import { ROLE_TESTS } from "./frame-settings.js";

/** Adds a condition on a role. One with words takes effect as any typed filter does, and one without by its button. */
export function RoleFilter({ roles }: { roles: string[] }) {
  const { question } = useSelection();
  const [wanted, setRole] = useNote<string>("role to test");
  const [test = "contains", setTest] = useNote<string>("test of the role");
  const role = roles.find((name) => name === wanted) ?? roles[0]!;
  const needsWords = test === "contains" || test === "head";
  const add = (...words: string[]) => ask(adding(question, ["role", [role, test, ...words].join(":")]));
  return (
    <FilterGroup title="Roles">
      <div className="halves">
        <Choice
          label="Role to test"
          value={role}
          options={roles.map((name) => [name, spaced(name)])}
          onChange={setRole}
        />
        <Choice label="Test" value={test} options={Object.entries(ROLE_TESTS)} onChange={setTest} />
      </div>
      <div className="paired">
        {needsWords && (
          <Entry
            label="Words of the role"
            placeholder="Words"
            value=""
            onCommit={(words) => words && add(words)}
          />
        )}
        <button type="button" aria-label="Add the condition" onClick={() => needsWords || add()}>
          Add
        </button>
      </div>
    </FilterGroup>
  );
}
