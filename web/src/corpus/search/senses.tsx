import { type SenseFragment, SensesQuery } from "../../api/queries.generated.js";
import { Disclosure } from "../../ui/disclosure.js";
import { counted, number, spaced } from "../../ui/format.js";
import { documentFilterOf } from "../filters/field-settings.js";
import { CountLink } from "../parts/count-link.js";
import { Download } from "../parts/download.js";
import { Panel } from "../parts/panel.js";
import { isParty, quoted, rolesetWording, roleWording } from "../parts/wording.js";
import { useAnswer, useSelection } from "../selection.js";
import { isRoleset, NO_PICK, unquoted } from "./search-settings.js";

const [SENSES_SHOWN, ROLES_SHOWN] = [3, 4];

/** The meanings that a word has in the corpus, each with who and what typically take part. */
export function Senses({ words }: { words: string }) {
  const { question, fields } = useSelection();
  const given = { words, where: documentFilterOf(question, fields) };
  const answer = useAnswer(SensesQuery, given, words);
  const found = answer.data?.corpus.search;
  if (found && found.rolesets.length + found.frames.length === 0) return null;
  const list = (senses: SenseFragment[]) => (
    <ol className="rows senses">
      {senses.map((sense) => (
        <Sense key={sense.name} sense={sense} />
      ))}
    </ol>
  );
  const folded = (title: string, senses: SenseFragment[]) =>
    senses.length > 0 && (
      <div className="folded">
        <Disclosure name={title}>
          <summary>{title}</summary>
          {list(senses)}
        </Disclosure>
      </div>
    );
  return (
    <Panel
      label="Meanings"
      title={`How ${quoted(unquoted(words))} is used`}
      actions={<Download question="senses" given={given} />}
      answer={answer}
    >
      {({
        corpus: {
          search: { rolesets, frames },
        },
      }) => {
        const senses = rolesets.length > 0 ? rolesets : frames;
        return (
          <>
            {list(senses.slice(0, SENSES_SHOWN))}
            {folded("Rarer uses", senses.slice(SENSES_SHOWN))}
            {senses !== frames && folded("By FrameNet’s frames", frames)}
          </>
        );
      }}
    </Panel>
  );
}

function Sense({ sense: { name: sense, count, roleset, roles } }: { sense: SenseFragment }) {
  const title = isRoleset(sense) ? rolesetWording(sense) : spaced(sense);
  const parties = isRoleset(sense)
    ? roles.filter(({ role }) => isParty(role)).sort((left, right) => left.role.localeCompare(right.role))
    : roles;
  const wordingOf = (name: string) =>
    isRoleset(sense)
      ? roleWording(roleset?.roles.find((role) => role.name === name) ?? { name, description: "" })
      : spaced(name);
  return (
    <li>
      <p>
        <span>
          <strong>{title}</strong> <small>{roleset?.name}</small>
        </span>
        <CountLink to={{ ...NO_PICK, sense }} label={`${title}: ${counted(count, "time")}`}>
          {counted(count, "time")}
        </CountLink>
      </p>
      <dl>
        {parties.slice(0, ROLES_SHOWN).map(({ role, fillers }) => (
          <div key={role}>
            <dt>{wordingOf(role)}</dt>
            <dd className="chips">
              {fillers.map(({ name, count }) => (
                <CountLink key={name} to={{ ...NO_PICK, sense, part: role, filler: name }}>
                  <bdi>{name}</bdi> <small>{number(count)}</small>
                </CountLink>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </li>
  );
}
