import type { GraphQL } from "framespan/browser";
import { PredicatesQuery } from "../../api/queries.generated.js";
import { counted } from "../../ui/format.js";
import { Highlighted } from "../../ui/highlighted.js";
import { Download } from "../parts/download.js";
import { currentOf } from "../parts/panel.js";
import { Verdict } from "../parts/verdict.js";
import { isParty, roleWording } from "../parts/wording.js";
import { settingOf } from "../question.js";
import { useAnswer, useSelection } from "../selection.js";
import { SentencePanel } from "./sentence-panel.js";
import { Source } from "./source.js";

const PARTIES = ["ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5"];

/** Some predicates in their sentences, with their parties marked. */
export function PredicateList({ where, about }: { where: GraphQL.InstanceFilter; about: string }) {
  const { question } = useSelection();
  const answer = useAnswer(PredicatesQuery, { where, after: settingOf(question, "after") });
  const count = currentOf(answer)?.corpus.predicateCount;
  return (
    <SentencePanel
      {...{ about, answer }}
      total={count && `${counted(count.count, "time")} in ${counted(count.documentCount, "document")}`}
      actions={<Download question="predicates" given={{ where }} />}
      pageOf={({ corpus }) => corpus.predicates}
    >
      {(lines) =>
        lines.map((line) => {
          const parties = line.arguments
            .filter(({ role }) => isParty(role.name))
            .map(({ role, spans }) => ({ role: { name: role.name, label: roleWording(role) }, spans }));
          return (
            <li key={line.id}>
              <Highlighted
                sentence={line.sentence}
                instance={{ target: line.target, arguments: parties }}
                roles={PARTIES}
              />
              <Source found={line}>
                <Verdict event={line} cue={line.cue?.text} />
              </Source>
            </li>
          );
        })
      }
    </SentencePanel>
  );
}
