import type { Frame } from "./frame.js";

const PARTS_OF_SPEECH: Record<string, string> = {
  v: "Verbs",
  n: "Nouns",
  a: "Adjectives",
  adv: "Adverbs",
  prep: "Prepositions",
};

export function Units({ units }: { units: Frame["lexicalUnits"]["nodes"] }) {
  const groupOf = ({ partOfSpeech }: (typeof units)[number]) => PARTS_OF_SPEECH[partOfSpeech] ?? "Others";
  const groups = [...Object.values(PARTS_OF_SPEECH), "Others"].filter((group) =>
    units.map(groupOf).includes(group),
  );
  return (
    <section className="card">
      <div className="card-head">
        <h2>Lexical units</h2>
        {units.length}
      </div>
      <div className="card-body stack">
        {units.length === 0 && (
          <p className="faint">No words evoke this frame. It ties other frames together.</p>
        )}
        {groups.map((group) => (
          <div key={group}>
            <h3>{group}</h3>
            <ul className="unit-list">
              {units
                .filter((unit) => groupOf(unit) === group)
                .sort((left, right) => left.name.localeCompare(right.name, "en"))
                .map(({ id, name, definition }) => (
                  <li key={id} title={definition ?? undefined}>
                    {name}
                  </li>
                ))}
            </ul>
          </div>
        ))}
      </div>
    </section>
  );
}
