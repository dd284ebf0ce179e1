import "./compare.css";
import { useLayoutEffect } from "react";
import { GroupValuesQuery } from "../../api/queries.generated.js";
import { changeRoute } from "../../route.js";
import { Answered } from "../../ui/answered.js";
import { Notice } from "../../ui/notice.js";
import { type Axis, axisNamed, useAxes } from "../charts/axes.js";
import { documentFilterOf } from "../filters/field-settings.js";
import { Filtered } from "../filters/filters.js";
import { isRelation } from "../profile/profile-settings.js";
import { settingOf } from "../question.js";
import { useAnswer, useSelection } from "../selection.js";
import { comparisonOf, countsEvents, subjectOf } from "./comparison.js";
import { ComparisonForm } from "./comparison-form.js";
import { Differences } from "./differences.js";

/** What differs between two groups of documents. */
export function ComparePage() {
  const { question } = useSelection();
  const { answer, axes } = useAxes();
  const usable = axes?.filter(({ size }) => size > 1);
  // The likeliest thing to compare is the field with the fewest values, such as a party.
  const simplest = usable?.filter(({ period }) => !period).sort((left, right) => left.size - right.size)[0];
  // A filter may leave the chosen field one value. It stays chosen, since the groups are its values.
  const axis = axes && (axisNamed(axes, settingOf(question, "between")) ?? simplest ?? usable![0]);
  return (
    <Filtered hasEvents={countsEvents(subjectOf(question))}>
      {!usable ? (
        <Answered answer={answer}>{() => null}</Answered>
      ) : axis ? (
        <Groups axes={usable.includes(axis) ? usable : [axis, ...usable]} axis={axis} />
      ) : (
        <Notice title="There are no groups to compare">
          A comparison needs a field with two values or more, such as a party or a year. Add one with{" "}
          <code>framespan index --metadata</code>.
        </Notice>
      )}
    </Filtered>
  );
}

function Groups({ axes, axis }: { axes: Axis[]; axis: Axis }) {
  const { question, fields } = useSelection();
  const groupBy = [{ field: axis.field, period: axis.period, skipEmpty: true }];
  const answer = useAnswer(
    GroupValuesQuery,
    { where: documentFilterOf(question, fields), groupBy },
    axis.key,
  );
  const values = (answer.data?.corpus.instanceCount.groups ?? [])
    .toSorted((left, right) => right.sentenceCount - left.sentenceCount)
    .flatMap(({ group }) => (group[0]?.value == null ? [] : String(group[0].value)));
  const comparison = comparisonOf(question, axis, values);
  const { a, b, subject, who } = comparison;
  // The address names the groups that were chosen by default, or a later filter would change what is compared.
  // An ordinary effect could run after the user has chosen another group, and undo that.
  const unnamed = answer.loading || settingOf(question, "a") ? undefined : a[0];
  useLayoutEffect(
    () => void (unnamed && changeRoute({ between: axis.key, a: unnamed })),
    [axis.key, unnamed],
  );
  const hasBoth =
    values.some((value) => a.includes(value)) &&
    values.some((value) => (b.length > 0 ? b.includes(value) : !a.includes(value)));
  return (
    <>
      <ComparisonForm {...{ comparison, axes, values }} />
      {!answer.data ? (
        <Answered answer={answer}>{() => null}</Answered>
      ) : !hasBoth ? (
        <Notice title="One of the groups has no documents">
          Choose other groups, or take a filter away.
        </Notice>
      ) : isRelation(subject) && !who ? (
        <Notice title="Whose actions?">Type a name above, or a noun such as “government”.</Notice>
      ) : (
        <Differences comparison={comparison} />
      )}
    </>
  );
}
