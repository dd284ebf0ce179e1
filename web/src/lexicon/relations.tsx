import { linkToFrame } from "../route.js";
import { Disclosure } from "../ui/disclosure.js";
import type { Frame } from "./frame.js";

/** How each type of relation reads from its child, and from its parent. */
const READINGS: Record<string, [string, string]> = {
  Inheritance: ["Inherits from", "Is inherited by"],
  Perspective_on: ["Is a perspective on", "Has the perspectives"],
  Using: ["Uses", "Is used by"],
  Subframe: ["Is a subframe of", "Has the subframes"],
  Precedes: ["Is preceded by", "Precedes"],
  Causative_of: ["Has the causative", "Is the causative of"],
  Inchoative_of: ["Has the inchoative", "Is the inchoative of"],
  Metaphor: ["Is a metaphor from", "Is a metaphor for"],
  See_also: ["See also", "See also"],
  ReFraming_Mapping: ["Was reframed from", "Was reframed as"],
};

export function Relations({ frame }: { frame: Frame }) {
  const relations = frame.relations.map(({ id, type, parent, child, roleMappings }) => {
    const isChild = child.name === frame.name;
    const roles = roleMappings.map((mapping) =>
      isChild ? [mapping.child, mapping.parent] : [mapping.parent, mapping.child],
    );
    return {
      id,
      reading: READINGS[type]?.[isChild ? 0 : 1] ?? type,
      other: isChild ? parent : child,
      mappings: roles.map((pair) => pair.map(({ label }) => label).join(" → ")),
    };
  });
  if (relations.length === 0) return null;
  const readings = new Set([...Object.values(READINGS).flat(), ...relations.map(({ reading }) => reading)]);

  return (
    <section className="card">
      <div className="card-head">
        <h2>Relations</h2>
        {relations.length}
      </div>
      <div className="card-body stack">
        {[...readings].map((reading) => {
          const alike = relations.filter((relation) => relation.reading === reading);
          return (
            alike.length > 0 && (
              <div key={reading}>
                <h3>{reading}</h3>
                {alike.map(({ id, other, mappings }) => (
                  <div key={id} className="relation">
                    <a href={linkToFrame(other.name)}>{other.label}</a>
                    {mappings.length > 0 && (
                      <Disclosure name={id}>
                        <summary aria-label={`Roles that correspond in ${other.label}`}>roles</summary>
                        <ul>
                          {[...new Set(mappings)].map((mapping) => (
                            <li key={mapping}>{mapping}</li>
                          ))}
                        </ul>
                      </Disclosure>
                    )}
                  </div>
                ))}
              </div>
            )
          );
        })}
      </div>
    </section>
  );
}
