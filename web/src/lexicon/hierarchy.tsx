import { linkToFrame } from "../route.js";
import type { Frame } from "./frame.js";

/** The frame's place in the inheritance graph, as a tree from each of its roots down to its children. */
export function Hierarchy({ frame }: { frame: Frame }) {
  const links = frame.relations.filter(({ type }) => type === "Inheritance");
  const children = links.filter(({ parent }) => parent.name === frame.name).map(({ child }) => child);
  const parents = links.filter(({ child }) => child.name === frame.name).map(({ parent }) => parent);
  const lineage = [...frame.ancestors, { name: frame.name, label: frame.label, parents }];

  // A frame with several parents stands under each of them, but what lies below it is drawn once.
  const drawn = new Set<string>();
  const branch = (nodes: { name: string; label: string }[]) => (
    <ul>
      {nodes.map(({ name, label }) => {
        const heirs = lineage.filter((other) => other.parents.some((parent) => parent.name === name));
        const below = drawn.has(name) ? [] : name === frame.name ? children : heirs;
        drawn.add(name);
        return (
          <li key={name}>
            {name === frame.name ? <strong>{label}</strong> : <a href={linkToFrame(name)}>{label}</a>}
            {below.length > 0 && branch(below)}
          </li>
        );
      })}
    </ul>
  );

  return (
    <section className="card">
      <div className="card-head">
        <h2>Inheritance</h2>
      </div>
      <div className="card-body tree">
        {links.length > 0 ? (
          branch(lineage.filter((node) => node.parents.length === 0))
        ) : (
          <p className="faint">It inherits from no frame, and none inherits from it.</p>
        )}
      </div>
    </section>
  );
}
