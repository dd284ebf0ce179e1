import { FillerCountsQuery, FrameCountsQuery, RolePairCountsQuery } from "../api/queries.generated.js";
import { type Answer, useQuery } from "../api/use-query.js";
import { Answered, Placeholder } from "../ui/answered.js";
import { number, spaced } from "../ui/format.js";
import { QueryPanel } from "../ui/query-panel.js";
import { BarChart, type Datum } from "./bar-chart.js";
import { Choice } from "./choice.js";
import { Download } from "./download.js";
import {
  adding,
  filterOf,
  linkToQuestion,
  type Question,
  type Setting,
  same,
  settingOf,
  withSettings,
} from "./question.js";
import type { CorpusSelection } from "./selection.js";

const BARS = 30;

/** The menu's value for counting frames. It cannot clash with a role, since roles begin with a capital. */
const FRAMES = "frames";

/** The commonest frames, fillers of a role, or pairs of fillers. */
export function Counts({ selection, waiting }: { selection: CorpusSelection; waiting: boolean }) {
  const { question, roles } = selection;
  // Frames are not offered with both descendants and a role condition: a bar leads to one descendant, which may lack that role.
  const offered =
    settingOf(question, "descendants") && settingOf(question, "role") ? roles : [...roles, FRAMES];
  const role = offered.find((name) => name === settingOf(question, "count")) ?? offered[0] ?? FRAMES;
  const otherRole = settingOf(question, "against");
  const options = (names: string[], prefix = "") =>
    names.map((name): [string, string] => [name, prefix + spaced(name)]);
  return (
    <section className="card chart" aria-label="Counts">
      <div className="card-head">
        <h2>{roles.length > 0 ? "Commonest" : "Commonest frames"}</h2>
        {roles.length > 0 && (
          <div className="menus">
            <Choice
              question={withSettings(question, { count: role })}
              setting="count"
              label="What to count"
              options={options(offered)}
            />
            {role !== FRAMES && (
              <Choice
                question={question}
                setting="against"
                label="Role to pair it with"
                options={[
                  ["", "alone"],
                  ...options(
                    roles.filter((name) => name !== role),
                    "with ",
                  ),
                ]}
              />
            )}
          </div>
        )}
      </div>
      {waiting ? (
        <Placeholder />
      ) : role === FRAMES ? (
        <FrameBars selection={selection} />
      ) : otherRole ? (
        <PairBars selection={selection} role={role} otherRole={otherRole} />
      ) : (
        <FillerBars selection={selection} role={role} />
      )}
    </section>
  );
}

function FrameBars({ selection: { name, question, fields } }: { selection: CorpusSelection }) {
  const answer = useQuery(FrameCountsQuery, { name, where: filterOf(question, fields), first: BARS });
  const narrowed = (frame: string) =>
    withSettings(question, { frame, descendants: "", count: "", against: "" });
  return (
    <Bars answer={answer} question="frameCounts">
      {({ corpus: { frameCounts } }) => ({
        ...frameCounts,
        data: frameCounts.nodes.map(({ frame, count }) => ({
          label: frame.label,
          value: count,
          link: linkToQuestion(narrowed(frame.name)),
        })),
      })}
    </Bars>
  );
}

function FillerBars({
  selection: { name, question, fields },
  role,
}: {
  selection: CorpusSelection;
  role: string;
}) {
  const { rest, barOf } = choosingFillers(question, [role]);
  const answer = useQuery(FillerCountsQuery, {
    name,
    where: filterOf(rest, fields),
    roles: [role],
    first: BARS,
  });
  return (
    <Bars answer={answer} question="fillerCounts">
      {({ corpus: { fillerCounts } }) => ({
        ...fillerCounts,
        data: fillerCounts.nodes.map(({ filler, count }) => barOf([filler], count)),
      })}
    </Bars>
  );
}

function PairBars({
  selection: { name, question, fields },
  role,
  otherRole,
}: {
  selection: CorpusSelection;
  role: string;
  otherRole: string;
}) {
  const { rest, barOf } = choosingFillers(question, [role, otherRole]);
  const answer = useQuery(RolePairCountsQuery, {
    name,
    where: filterOf(rest, fields),
    roles: [role],
    otherRoles: [otherRole],
    first: BARS,
  });
  return (
    <Bars answer={answer} question="rolePairCounts">
      {({ corpus: { rolePairCounts } }) => ({
        ...rolePairCounts,
        data: rolePairCounts.nodes.map(({ filler, otherFiller, count }) =>
          barOf([filler, otherFiller], count),
        ),
      })}
    </Bars>
  );
}

/** The question without its conditions on the charted fillers, so that the other bars stay visible; and a maker of bars that toggle them. */
function choosingFillers(question: Question, roles: string[]) {
  const rest = question.filter(
    ([key, value]) => key !== "role" || !roles.some((role) => value.startsWith(`${role}:head:`)),
  );
  const barOf = (fillers: string[], value: number): Datum => {
    const settings = fillers.map((filler, index): Setting => ["role", `${roles[index]}:head:${filler}`]);
    const chosen = settings.every((setting) => question.some((other) => same(setting, other)));
    return {
      label: fillers.join(" → "),
      value,
      chosen,
      link: linkToQuestion(chosen ? rest : adding(rest, ...settings)),
    };
  };
  return { rest, barOf };
}

interface BarsProps<Data> {
  answer: Answer<Data>;
  /** The field of `Corpus` that was asked. */
  question: string;
  children(data: Data): { data: Datum[]; totalCount: number };
}

function Bars<Data>({ answer, question, children }: BarsProps<Data>) {
  return (
    <>
      <Answered answer={answer}>
        {(answered) => {
          const { data, totalCount } = children(answered);
          return (
            <>
              <BarChart data={data} />
              <p className="chart-note">
                {totalCount > data.length ? `${data.length} of ${number(totalCount)}` : `All ${totalCount}`}
                {question !== "frameCounts" && ", by head word"}
                <Download question={question} variables={answer.variables} />
              </p>
            </>
          );
        }}
      </Answered>
      <QueryPanel answer={answer} />
    </>
  );
}
