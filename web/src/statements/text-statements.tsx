import "./statements.css";
import { memo } from "react";
import type { Entity, Sentence } from "../parse/document.js";
import { Name } from "../parse/mentions.js";
import { counted } from "../ui/format.js";
import { nameOf } from "./naming.js";
import { Source } from "./source.js";
import { StatementList } from "./statement-list.js";
import { statementsOf } from "./statements.js";

/** How many of the most mentioned entities are listed. */
const MAX_NAMES = 10;

interface Props {
  text: string;
  sentences: readonly Sentence[];
  entities: readonly Entity[];
}

export function Statements({ text, sentences, entities }: Props) {
  return (
    <>
      <Names entities={entities} />
      <ol className="rows">
        {sentences.map((sentence) => (
          <SentenceStatements key={sentence.start} {...{ text, sentence, entities }} />
        ))}
      </ol>
    </>
  );
}

function Names({ entities }: Pick<Props, "entities">) {
  const commonest = [...entities.entries()]
    .filter(([, { mentions }]) => mentions.length > 1)
    .sort(([, left], [, right]) => right.mentions.length - left.mentions.length)
    .slice(0, MAX_NAMES);
  if (commonest.length === 0) return null;
  return (
    <p className="names">
      <span>Most mentioned</span>
      {commonest.map(([place, entity]) => (
        <Name key={place} entity={place}>
          <bdi>{nameOf(entity)}</bdi>{" "}
          <small title={counted(entity.mentions.length, "mention")}>{entity.mentions.length}</small>
        </Name>
      ))}
    </p>
  );
}

const SentenceStatements = memo(function SentenceStatements({
  text,
  sentence,
  entities,
}: Omit<Props, "sentences"> & { sentence: Sentence }) {
  const statements = statementsOf(sentence, entities);
  return (
    <li className="stated">
      {statements.length > 0 ? (
        <StatementList statements={statements} text={text} />
      ) : (
        <p className="faint unstated">
          {sentence.english ? "No statement found." : "This sentence is not English."}
        </p>
      )}
      <Source sentence={sentence} />
    </li>
  );
});
