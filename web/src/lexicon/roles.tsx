import { hue } from "../ui/format.js";
import type { Frame } from "./frame.js";

const CORE_TYPES = ["Core", "Core-Unexpressed", "Peripheral", "Extra-Thematic"];

/** Role names in the order in which they take colours. Core roles come first, and so get the colours that differ most. */
export function colourOrder(roles: readonly { name: string; coreType: string }[]): string[] {
  return CORE_TYPES.flatMap((type) =>
    roles.filter(({ coreType }) => coreType === type).map(({ name }) => name),
  );
}

export function Roles({ roles }: { roles: Frame["roles"] }) {
  const order = colourOrder(roles);
  return (
    <section className="card">
      <div className="card-head">
        <h2>Roles</h2>
        {roles.length}
      </div>
      {CORE_TYPES.map((type) => {
        const ofType = roles.filter(({ coreType }) => coreType === type);
        return (
          ofType.length > 0 && (
            <div key={type} className="card-body role-group">
              <h3>{type}</h3>
              <dl>
                {ofType.map((role) => (
                  <Role key={role.name} role={role} colour={order.indexOf(role.name)} />
                ))}
              </dl>
            </div>
          )
        );
      })}
    </section>
  );
}

function Role({ role, colour }: { role: Frame["roles"][number]; colour: number }) {
  const note = (lead: string, items: { label: string }[]) =>
    items.length > 0 ? `${lead} ${items.map(({ label }) => label).join(", ")}` : [];
  const notes = [
    note("Type:", role.semanticTypes),
    note("Requires", role.requires),
    note("Excludes", role.excludes),
  ];
  return (
    <div>
      <dt className="hued" style={hue(colour)}>
        <span>{role.label}</span>
      </dt>
      <dd>
        {role.definition && <p className="definition">{role.definition}</p>}
        <p className="faint">{notes.flat().join(" · ")}</p>
      </dd>
    </div>
  );
}
