import type { GraphQL } from "framespan/browser";
import { KeynessQuery } from "../../api/queries.generated.js";
import { counted, number } from "../../ui/format.js";
import { Notice } from "../../ui/notice.js";
import { documentFilterOf } from "../filters/field-settings.js";
import { flagOf } from "../filters/happened.js";
import { Download } from "../parts/download.js";
import { Paged } from "../parts/paged.js";
import { Panel } from "../parts/panel.js";
import { quoted } from "../parts/wording.js";
import { entryFilterOf, isRelation } from "../profile/profile-settings.js";
import { settingOf } from "../question.js";
import { useAnswer, useSelection } from "../selection.js";
import { HitList } from "../sentences/hit-list.js";
import { InstanceList } from "../sentences/instance-list.js";
import { PredicateList } from "../sentences/predicate-list.js";
import { type Comparison, countsEvents, groupWording, itemWording, sideConditionOf } from "./comparison.js";
import { DifferenceTable, isSure } from "./difference-table.js";

export function Differences({ comparison }: { comparison: Comparison }) {
  const { question, fields } = useSelection();
  const { subject, axis, a, b, unit } = comparison;
  const where = {
    happened: countsEvents(subject) ? flagOf(question, "happened") : undefined,
    ...documentFilterOf(question, fields),
  };
  const who = isRelation(subject) ? comparison.who : undefined;
  const of = subject.toUpperCase() as GraphQL.KeynessItem;
  const given = {
    of,
    field: axis.field,
    period: axis.period,
    a,
    b: b.length > 0 ? b : undefined,
    unit,
    where,
  };
  const after = settingOf(question, "after.items");
  const answer = useAnswer(KeynessQuery, { ...given, who, after }, JSON.stringify([of, who, a, b]));
  return (
    <>
      <Panel
        label="Differences"
        title={`${groupWording(a)} against ${groupWording(b)}`}
        actions={<Download question="keyness" given={{ ...given, name: who }} />}
        answer={answer}
      >
        {({ corpus: { keyness } }) => (
          <Paged
            cursor="after.items"
            page={keyness}
            empty={<Notice title="Neither group has any of these" />}
          >
            <div className="findings">
              {!after && <p>{findingOf(keyness)}</p>}
              <p className="faint">
                {number(keyness.totalCount)} compared, in {number(keyness.a.documentCount)} and{" "}
                {counted(keyness.b.documentCount, "document")}, surest first. Each count has its rate per
                million words. Lines are 95% intervals, and q also allows for how many were compared.{" "}
                {keyness.notes.join(" ")}
                {!unit &&
                  keyness.nodes.some(isSure) &&
                  " If one author wrote several documents, treat each author as independent, or their habits will pass for the group’s."}
              </p>
            </div>
            <DifferenceTable comparison={comparison} items={keyness.nodes} />
          </Paged>
        )}
      </Panel>
      <Picked comparison={comparison} where={where} />
    </>
  );
}

function findingOf({ tooFewDocuments, nodes, pageInfo }: KeynessQuery["corpus"]["keyness"]): string {
  if (tooFewDocuments) return "These groups are too small to tell any difference from chance.";
  const sure = nodes.filter(isSure).length;
  if (sure === 0) return "No difference is larger than chance could make it.";
  const least = sure === nodes.length && pageInfo.hasNextPage ? "At least " : "";
  return `${least}${counted(sure, "difference is", "differences are")} unlikely to be chance (q below 0.05).`;
}

function Picked({ comparison, where: common }: { comparison: Comparison; where: GraphQL.InstanceFilter }) {
  const { question } = useSelection();
  const { subject, who } = comparison;
  const item = settingOf(question, "item");
  if (!item) return null;
  const side = settingOf(question, "side") === "b" ? "b" : "a";
  const where = { ...common, metadata: [...(common.metadata ?? []), sideConditionOf(comparison, side)] };
  const about = `${quoted(itemWording(subject, item))} in ${groupWording(comparison[side])}`;
  if (subject === "frame") return <InstanceList about={about} where={{ ...where, frames: [item] }} />;
  if (subject === "lemma" || subject === "name")
    return <HitList {...{ about, where }} words={item} by={subject === "name" ? "NAME" : "LEMMA"} />;
  const own = subject === "roleset" ? { rolesets: [item] } : entryFilterOf(who, subject, item);
  return <PredicateList about={about} where={{ ...where, ...own }} />;
}
