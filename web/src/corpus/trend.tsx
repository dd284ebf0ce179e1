import type { GraphQL } from "framespan/browser";
import { TrendQuery } from "../api/queries.generated.js";
import { useQuery } from "../api/use-query.js";
import { Answered } from "../ui/answered.js";
import { QueryPanel } from "../ui/query-panel.js";
import { BarChart, type Datum } from "./bar-chart.js";
import { Choice } from "./choice.js";
import { ColumnChart } from "./column-chart.js";
import { Download } from "./download.js";
import {
  adding,
  type Field,
  filterOf,
  linkToQuestion,
  type Setting,
  same,
  settingOf,
  withSettings,
} from "./question.js";
import type { CorpusSelection } from "./selection.js";

const PERIODS: GraphQL.Period[] = ["YEAR", "QUARTER", "MONTH"];

const MEASURES: [string, string][] = [
  ["", "per 1,000 sentences"],
  ["count", "instances"],
];

interface Axis {
  key: string;
  label: string;
  field: string;
  period?: GraphQL.Period;
}

/** The ways to group a corpus, those over time first. */
function axesOf(fields: Field[]): Axis[] {
  const axes = fields.flatMap(({ name: field, type, min, max, values, valueCount }): Axis[] => {
    const plain = { key: field, label: field, field };
    const named = type === "NUMBER" && /year|yr/i.test(field) && Number(min) >= 1000 && Number(max) < 3000;
    const onlyYears = type === "DATE" && values.every(({ value }) => /^\d{4}$/.test(String(value)));
    if (named || onlyYears) return [{ ...plain, period: "YEAR" }];
    if (type === "DATE") {
      const years = Number.parseInt(String(max), 10) - Number.parseInt(String(min), 10);
      // Over less than three years the shorter periods come first, since years would make only one or two columns.
      return (years < 3 ? PERIODS.toReversed() : PERIODS).map((period) => {
        const unit = period.toLowerCase();
        return { key: `${field}.${unit}`, label: `${unit} of ${field}`, field, period };
      });
    }
    return valueCount <= values.length ? [plain] : [];
  });
  return [...axes.filter(({ period }) => period), ...axes.filter(({ period }) => !period)];
}

/** The matching instances, by period or by another metadata field. */
export function Trend({ selection }: { selection: CorpusSelection }) {
  const { question, fields } = selection;
  const axes = axesOf(fields);
  const axis = axes.find(({ key }) => key === settingOf(question, "by")) ?? axes[0];
  if (!axis) return null;
  return (
    <section className="card chart" aria-label="Trend">
      <div className="card-head">
        <h2>By</h2>
        <div className="menus">
          <Choice
            question={question}
            setting="by"
            label="What to group by"
            fallback={axis.key}
            options={axes.map(({ key, label }) => [key, label])}
          />
          <Choice question={question} setting="measure" label="Measure" options={MEASURES} />
        </div>
      </div>
      <Groups key={axis.key} selection={selection} axis={axis} />
    </section>
  );
}

function Groups({
  selection: { name, question, fields },
  axis: { field, period },
}: {
  selection: CorpusSelection;
  axis: Axis;
}) {
  // The filter on the chart's own field is left out, so that the other groups stay visible and can be chosen.
  const rest = withSettings(question, { [`is.${field}`]: "", [`missing.${field}`]: "" });
  const answer = useQuery(TrendQuery, { name, where: filterOf(rest, fields), groupBy: [{ field, period }] });
  const counting = settingOf(question, "measure") === "count";
  return (
    <>
      <Answered answer={answer}>
        {({ corpus }) => {
          const data = corpus.instanceCount.groups.map(({ group, count, perThousandSentences }): Datum => {
            const value = group[0]?.value ?? null;
            const setting: Setting =
              value === null ? [`missing.${field}`, "yes"] : [`is.${field}`, String(value)];
            const chosen = question.some((other) => same(setting, other));
            return {
              label: value === null ? `No ${field}` : String(value),
              value: counting ? count : (perThousandSentences ?? 0),
              link: linkToQuestion(chosen ? rest : adding(rest, setting)),
              chosen,
              isEmpty: perThousandSentences === null,
            };
          });
          return (
            <>
              {period ? (
                <ColumnChart data={data} />
              ) : (
                <BarChart data={data.sort((left, right) => right.value - left.value)} />
              )}
              <p className="chart-note">
                Select a bar for its sentences
                <Download question="instanceCount" variables={answer.variables} />
              </p>
            </>
          );
        }}
      </Answered>
      <QueryPanel answer={answer} />
    </>
  );
}
