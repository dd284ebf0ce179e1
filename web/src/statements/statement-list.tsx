import { Fragment } from "react";
import { Name } from "../parse/mentions.js";
import type { Piece } from "./naming.js";
import type { Phrase } from "./phrases.js";
import { isQuoted } from "./quotation.js";
import type { Statement } from "./statements.js";

export function StatementList({ statements, text }: { statements: Statement[]; text: string }) {
  return (
    <ul className="statements">
      {statements.map(({ start, phrases, verdict, cues, below }) => (
        <li key={start}>
          <p className="statement" data-happened={!verdict}>
            <span className="wording">
              {phrases.map((phrase, index) => (
                <Fragment key={`${phrase.start} ${phrase.end}`}>
                  {index > 0 && phrases[index - 1]!.end !== phrase.start && " "}
                  <PhraseText phrase={phrase} />
                </Fragment>
              ))}
              {below.length > 0 && "\u00a0…"}
            </span>{" "}
            <Tags verdict={verdict} cues={cues} isQuoted={isQuoted(text, start)} />
          </p>
          {below.length > 0 && <StatementList statements={below} text={text} />}
        </li>
      ))}
    </ul>
  );
}

function Tags({ verdict, cues, isQuoted }: Pick<Statement, "verdict" | "cues"> & { isQuoted: boolean }) {
  return (
    <span className="tags">
      {verdict && <span className="tag verdict">{verdict}</span>}{" "}
      {cues.length > 0 && <span className="tag cue">{cues.map((cue) => `“${cue}”`).join(" ")}</span>}{" "}
      {isQuoted && <span className="tag cue">in a quotation</span>}
    </span>
  );
}

/** Each phrase is isolated, or two neighbours in a right-to-left script would change places. */
function PhraseText({ phrase: { kind, role, pieces } }: { phrase: Phrase }) {
  return (
    <bdi dir="ltr" className={kind} title={role}>
      {pieces.map((piece, index) => (
        <PieceText key={index} piece={piece} />
      ))}
    </bdi>
  );
}

function PieceText({ piece: { text, entity, replaces } }: { piece: Piece }) {
  if (entity === undefined) return text;
  return (
    <>
      <Name entity={entity}>{text}</Name>
      {replaces && <small>&nbsp;({replaces})</small>}
    </>
  );
}
