import type { ReactNode } from "react";
import { FillerCountsQuery, FrameCountsQuery, RolePairCountsQuery } from "../../api/queries.generated.js";
import type { Answer } from "../../api/use-query.js";
import { number } from "../../ui/format.js";
import { BarChart } from "../charts/bar-chart.js";
import type { Datum } from "../charts/datum.js";
import { Download } from "../parts/download.js";
import { Panel } from "../parts/panel.js";
import { isolated } from "../parts/wording.js";
import { adding, has, linkToQuestion, type Setting } from "../question.js";
import { useAnswer, useSelection } from "../selection.js";
import { instanceFilterOf } from "./frame-settings.js";

const BARS = 30;

export function FrameBars({ menus }: { menus: ReactNode }) {
  const selection = useSelection();
  const given = { where: instanceFilterOf(selection.question, selection) };
  const answer = useAnswer(FrameCountsQuery, { ...given, first: BARS });
  const linkTo = (frame: string) =>
    linkToQuestion(selection.question, { frame, descendants: "", count: "", against: "" });
  return (
    <Bars question="frameCounts" {...{ menus, answer, given }}>
      {({ corpus: { frameCounts } }) => ({
        ...frameCounts,
        data: frameCounts.nodes.map(({ frame, count }) => ({
          label: frame.label,
          value: count,
          link: linkTo(frame.name),
        })),
      })}
    </Bars>
  );
}

export function FillerBars({ menus, role }: { menus: ReactNode; role: string }) {
  const { where, by, barOf } = useFillerChoice([role]);
  const given = { where, by, roles: [role] };
  const answer = useAnswer(FillerCountsQuery, { ...given, first: BARS }, role);
  return (
    <Bars question="fillerCounts" {...{ menus, answer, given }}>
      {({ corpus: { fillerCounts } }) => ({
        ...fillerCounts,
        data: fillerCounts.nodes.map(({ filler, count }) => barOf([filler], count)),
      })}
    </Bars>
  );
}

export function PairBars({ menus, role, otherRole }: { menus: ReactNode; role: string; otherRole: string }) {
  const { where, by, barOf } = useFillerChoice([role, otherRole]);
  const given = { where, by, roles: [role], otherRoles: [otherRole] };
  const answer = useAnswer(RolePairCountsQuery, { ...given, first: BARS }, `${role} ${otherRole}`);
  return (
    <Bars question="rolePairCounts" {...{ menus, answer, given }}>
      {({ corpus: { rolePairCounts } }) => ({
        ...rolePairCounts,
        data: rolePairCounts.nodes.map(({ filler, otherFiller, count }) =>
          barOf([filler, otherFiller], count),
        ),
      })}
    </Bars>
  );
}

/** The filter without its conditions on the charted fillers, so that the other bars stay visible; and a maker of bars that toggle them. */
function useFillerChoice(roles: string[]) {
  const selection = useSelection();
  const { question, hasPredicates } = selection;
  // The head word of "Alder Corp" is "corp", so names are counted wherever the corpus has them.
  const [by, test] = hasPredicates ? (["NAME", "name"] as const) : (["HEAD_LEMMA", "head"] as const);
  const rest = question.filter(
    ([key, value]) => key !== "role" || !roles.some((role) => value.startsWith(`${role}:${test}:`)),
  );
  const barOf = (fillers: string[], value: number): Datum => {
    const settings = fillers.map((filler, index): Setting => ["role", `${roles[index]}:${test}:${filler}`]);
    const chosen = settings.every((setting) => has(question, setting));
    const link = linkToQuestion(chosen ? rest : adding(rest, ...settings));
    return { label: fillers.map(isolated).join(" → "), value, chosen, link };
  };
  return { where: instanceFilterOf(rest, selection), by, barOf };
}

interface BarsProps<Data> {
  menus: ReactNode;
  answer: Answer<Data>;
  /** The field of `Corpus` that was asked, and its arguments. */
  question: string;
  given: object;
  children(data: Data): { data: Datum[]; totalCount: number };
}

function Bars<Data>({ menus, answer, question, given, children }: BarsProps<Data>) {
  const { hasPredicates } = useSelection();
  return (
    <Panel
      label="Counts"
      title={menus ? "Commonest" : "Commonest frames"}
      actions={menus}
      className="chart"
      answer={answer}
    >
      {(answered) => {
        const { data, totalCount } = children(answered);
        return (
          <>
            <BarChart data={data} />
            <div className="chart-note">
              {totalCount > data.length ? `${data.length} of ${number(totalCount)}` : `All ${totalCount}`}
              {question !== "frameCounts" && (hasPredicates ? ", by name" : ", by head word")}
              <Download question={question} given={given} />
            </div>
          </>
        );
      }}
    </Panel>
  );
}
