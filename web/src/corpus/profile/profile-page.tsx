import "./profile.css";
import type { GraphQL } from "framespan/browser";
import { ProfileQuery } from "../../api/queries.generated.js";
import { Notice } from "../../ui/notice.js";
import { Trend } from "../charts/trend.js";
import { NO_ITEM } from "../compare/comparison.js";
import { documentFilterOf } from "../filters/field-settings.js";
import { Filtered } from "../filters/filters.js";
import { flagOf } from "../filters/happened.js";
import { Download } from "../parts/download.js";
import { Entry } from "../parts/entry.js";
import { Panel } from "../parts/panel.js";
import { quoted } from "../parts/wording.js";
import { ask, linkToQuestion, type Question, settingOf } from "../question.js";
import { Names } from "../search/names.js";
import { MAX_TYPED_LENGTH, NO_PICK, whoOf } from "../search/search-settings.js";
import { type Field, useAnswer, useSelection } from "../selection.js";
import { PredicateList } from "../sentences/predicate-list.js";
import { Entries } from "./entries.js";
import { entryFilterOf, isRelation, NO_ENTRY, RELATIONS, type Relation } from "./profile-settings.js";

const filterOf = (question: Question, fields: Field[]): GraphQL.InstanceFilter => ({
  happened: flagOf(question, "happened"),
  ...documentFilterOf(question, fields),
});

/** What a name does, undergoes and is said to be. */
export function ProfilePage() {
  const { question } = useSelection();
  const who = whoOf(question);
  return (
    <Filtered hasEvents={Boolean(who)}>
      <div className="subject">
        <span aria-hidden>Profile of</span>
        <Entry
          label="Profile of"
          placeholder="A name, or a noun such as government"
          maxLength={MAX_TYPED_LENGTH}
          value={who}
          onCommit={(typed) => ask(question, { who: typed, ...NO_ENTRY })}
        />
      </div>
      {who ? <Profile who={who} /> : <Names />}
    </Filtered>
  );
}

function Profile({ who }: { who: string }) {
  const { question, fields } = useSelection();
  const where = filterOf(question, fields);
  const relations = Object.keys(RELATIONS) as Relation[];
  const cursors = Object.fromEntries(
    relations.map((relation) => [relation, settingOf(question, `after.${relation}`)]),
  );
  const answer = useAnswer(ProfileQuery, { who, where, ...cursors }, who);
  const actions = (
    <>
      {fields.length > 0 && (
        <a href={linkToQuestion(question, { page: "compare", of: "does", who, ...NO_ITEM })}>
          Compare groups
        </a>
      )}
      <Download question="profile" given={{ name: who, where }} />
    </>
  );
  return (
    <>
      <Panel label="Profile" title={<bdi>{who}</bdi>} {...{ actions, answer }}>
        {({ corpus: { profile } }) =>
          relations.some((relation) => profile[relation].nodes.length > 0 || cursors[relation]) ? (
            <div className="profile">
              {relations.map((relation) => (
                <Entries key={relation} relation={relation} lists={profile} />
              ))}
            </div>
          ) : (
            <Notice title={`Nothing is said of ${quoted(who)} here`}>
              <a href={linkToQuestion(question, { ...NO_PICK, page: "search", q: who })}>
                Search for names like it
              </a>
            </Notice>
          )
        }
      </Panel>
      {answer.failure?.code === "INVALID_INPUT" ? <Names search={who} /> : <Picked who={who} />}
    </>
  );
}

function Picked({ who }: { who: string }) {
  const { question, fields } = useSelection();
  const [relation = "", lemma, other, picked] = Object.keys(NO_ENTRY).map((key) => settingOf(question, key));
  // A filter on what happened is in force for the whole page, and so overrules a count that was selected before it.
  const real = picked && flagOf(question, "happened") === undefined;
  if (!isRelation(relation) || !lemma) return null;
  const whereOf = (asked: Question) => ({
    ...filterOf(asked, fields),
    ...entryFilterOf(who, relation, lemma, other),
    ...(real && { happened: true }),
  });
  const { title, joint } = RELATIONS[relation];
  const about = `${title} ${quoted(lemma)}${other ? ` ${joint} ${quoted(other)}` : ""}${real ? ", where it happened" : ""}`;
  return (
    <>
      <Trend counted="predicateCount" {...{ whereOf, about }} />
      <PredicateList where={whereOf(question)} about={about} />
    </>
  );
}
