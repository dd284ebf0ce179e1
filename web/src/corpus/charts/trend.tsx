import type { GraphQL } from "framespan/browser";
import { type GroupFragment, TrendQuery } from "../../api/queries.generated.js";
import { Answered } from "../../ui/answered.js";
import { withAnyValue, withFieldTest } from "../filters/field-settings.js";
import { Choice } from "../parts/choice.js";
import { Download } from "../parts/download.js";
import { Panel } from "../parts/panel.js";
import { isolated } from "../parts/wording.js";
import { has, linkToQuestion, type Question, type Setting, settingOf, show } from "../question.js";
import { useAnswer, useSelection } from "../selection.js";
import { type Axis, axisNamed, useAxes } from "./axes.js";
import { BarChart } from "./bar-chart.js";
import { ColumnChart } from "./column-chart.js";
import type { Datum } from "./datum.js";
import { isPeriodName, timelineOf } from "./timeline.js";

const MEASURES: Record<
  string,
  { text: string; of(group: GroupFragment): Pick<Datum, "value" | "interval"> }
> = {
  words: {
    text: "per million words",
    of: (group) => ({ value: group.perMillionWords ?? 0, interval: group.interval }),
  },
  sentences: { text: "per 1,000 sentences", of: (group) => ({ value: group.perThousandSentences ?? 0 }) },
  count: { text: "as a count", of: (group) => ({ value: group.count }) },
};

interface Props {
  counted: "instanceCount" | "predicateCount";
  /** What is counted, if the filters do not say it all. */
  about?: string;
  whereOf(question: Question): GraphQL.InstanceFilter;
}

/** What a page lists, by period or by another metadata field. */
export function Trend(props: Props) {
  const { question } = useSelection();
  const { answer, axes } = useAxes();
  if (!axes) return <Answered answer={answer}>{() => null}</Answered>;
  const axis = axisNamed(axes, settingOf(question, "by")) ?? axes[0];
  return axis && <Groups {...props} axes={axes} axis={axis} />;
}

function Groups({ counted, about, whereOf, axes, axis }: Props & { axes: Axis[]; axis: Axis }) {
  const { question } = useSelection();
  const { field, period } = axis;
  // The filter on the chart's own field is left out, so that the other groups stay visible and can be chosen.
  // A period of another length is none of those groups, and stays in force.
  const picked = settingOf(question, `is.${field}`);
  const rest = period && picked && !isPeriodName(period, picked) ? question : withAnyValue(question, field);
  const given = { where: whereOf(rest), groupBy: [{ field, period, skipEmpty: true }] };
  const answer = useAnswer(TrendQuery, { ...given, ofPredicates: counted === "predicateCount" }, axis.key);
  const measure = Object.keys(MEASURES).find((key) => key === settingOf(question, "measure")) ?? "words";

  function datumOf(group: GroupFragment): Datum {
    const value = group.group[0]?.value ?? null;
    const setting: Setting = value === null ? [`missing.${field}`, "yes"] : [`is.${field}`, String(value)];
    const chosen = has(question, setting);
    const link = linkToQuestion(chosen ? rest : withFieldTest(rest, setting));
    return {
      label: value === null ? `No ${isolated(field)}` : String(value),
      link,
      chosen,
      ...MEASURES[measure]!.of(group),
    };
  }

  const actions = (
    <div className="menus">
      <Choice
        label="What to group by"
        value={axis.key}
        options={axes.map(({ key, label }) => [key, label])}
        onChange={(by) => show(question, { by })}
      />
      <Choice
        label="Measure"
        value={measure}
        options={Object.entries(MEASURES).map(([key, { text }]) => [key, text])}
        onChange={(measure) => show(question, { measure })}
      />
    </div>
  );
  return (
    <Panel label="Trend" title={about ? `${about} by` : "By"} className="chart" {...{ actions, answer }}>
      {({ corpus }) => {
        const { groups } = (corpus.instanceCount ?? corpus.predicateCount)!;
        const data = groups.map(datumOf);
        const columns = period && withEmptyPeriods(period, data);
        const notes = [
          data.some(({ interval }) => interval) && "Lines are 95% intervals",
          columns?.some(({ link }) => !link) && "Hatched: no documents",
        ];
        return (
          <>
            {columns ? (
              <ColumnChart data={columns} />
            ) : (
              <BarChart data={data.sort((left, right) => right.value - left.value)} />
            )}
            <div className="chart-note">
              {notes.filter(Boolean).join(". ") || "Select a bar for its sentences"}
              <Download question={counted} given={given} />
            </div>
          </>
        );
      }}
    </Panel>
  );
}

function withEmptyPeriods(period: GraphQL.Period, data: Datum[]): Datum[] {
  const dated = new Map(data.filter(({ label }) => /^\d/.test(label)).map((datum) => [datum.label, datum]));
  const timeline = timelineOf(period, [...dated.keys()]).map(
    (label) => dated.get(label) ?? { label, value: 0 },
  );
  return [...timeline, ...data.filter(({ label }) => !dated.has(label))];
}
