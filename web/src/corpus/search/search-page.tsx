import "./search.css";
import { spaced } from "../../ui/format.js";
import { Trend } from "../charts/trend.js";
import { documentFilterOf } from "../filters/field-settings.js";
import { Filtered } from "../filters/filters.js";
import { quoted, rolesetWording } from "../parts/wording.js";
import { linkToProfile } from "../profile/profile-settings.js";
import { linkToQuestion, type Question, settingOf } from "../question.js";
import { useSelection } from "../selection.js";
import { HitList } from "../sentences/hit-list.js";
import { InstanceList } from "../sentences/instance-list.js";
import { PredicateList } from "../sentences/predicate-list.js";
import { Actions } from "./actions.js";
import { Names } from "./names.js";
import { isRoleset, NO_PICK, senseFilterOf, typedWordsOf, unquoted } from "./search-settings.js";
import { Senses } from "./senses.js";

/** What the corpus has for a word or a name. With an empty box, it is what the corpus has most of. */
export function SearchPage() {
  const { question } = useSelection();
  const words = typedWordsOf(question);
  const isPicked = Object.keys(NO_PICK).some((key) => settingOf(question, key));
  return (
    <Filtered>
      {words ? (
        <>
          <p className="chips leads">
            <a href={linkToProfile(question, unquoted(words))}>Profile of {quoted(unquoted(words))} →</a>
            {isPicked && (
              <a href={linkToQuestion(question, NO_PICK)}>All the sentences with {quoted(unquoted(words))}</a>
            )}
          </p>
          <Names search={unquoted(words)} />
          <Senses words={words} />
        </>
      ) : (
        <>
          <p className="chips leads">
            <a href={linkToQuestion(question, { page: "events" })}>
              Make a table of events from an example →
            </a>
            <a href={linkToQuestion(question, { page: "compare" })}>Compare two groups of documents →</a>
          </p>
          <div className="charts">
            <Names />
            <Actions />
          </div>
        </>
      )}
      <Picked words={words} />
    </Filtered>
  );
}

function Picked({ words }: { words: string }) {
  const { question, fields } = useSelection();
  const [mention, sense, filler] = ["mention", "sense", "filler"].map((key) => settingOf(question, key));
  const where = documentFilterOf(question, fields);
  if (mention)
    return <HitList words={mention} by="NAME" where={where} about={`Mentions of ${quoted(mention)}`} />;
  if (!sense)
    return words && <HitList words={words} by="WORDS" where={where} about={quoted(unquoted(words))} />;
  const whereOf = (asked: Question) => senseFilterOf(asked, fields);
  const about =
    quoted(isRoleset(sense) ? rolesetWording(sense) : spaced(sense)) +
    (filler ? ` with ${quoted(filler)}` : "");
  const [counted, List] = isRoleset(sense)
    ? (["predicateCount", PredicateList] as const)
    : (["instanceCount", InstanceList] as const);
  return (
    <>
      <Trend key={counted} {...{ counted, whereOf, about }} />
      <List where={whereOf(question)} about={about} />
    </>
  );
}
