import { ChosenFramesQuery } from "../../api/queries.generated.js";
import { useQuery } from "../../api/use-query.js";
import { colourOrder } from "../../lexicon/roles.js";
import { Answered } from "../../ui/answered.js";
import { Trend } from "../charts/trend.js";
import { Filtered } from "../filters/filters.js";
import { type Question, valuesOf } from "../question.js";
import { useSelection } from "../selection.js";
import { InstanceList } from "../sentences/instance-list.js";
import { Counts } from "./counts.js";
import { FrameFilters } from "./frame-filters.js";
import { frameChipOf, instanceFilterOf } from "./frame-settings.js";

/** The instances of FrameNet's frames, with conditions on their roles. */
export function FramesPage() {
  const selection = useSelection();
  const { question, hasPredicates } = selection;
  const chosen = valuesOf(question, "frame");
  const lexicon = useQuery(
    ChosenFramesQuery,
    { names: chosen, first: chosen.length },
    { skip: chosen.length === 0 },
  );
  const frames = lexicon.data?.frames.nodes.filter(({ name }) => chosen.includes(name)) ?? [];
  const roles = [...new Set(colourOrder(frames.flatMap((frame) => frame.roles)))];
  const units = [
    ...new Set(frames.flatMap(({ lexicalUnits }) => lexicalUnits.nodes.map(({ name }) => name))),
  ];
  const whereOf = (asked: Question) => instanceFilterOf(asked, selection);
  // What is counted depends on the frames' roles.
  const lacksRoles = frames.length === 0 && (lexicon.loading || lexicon.failure);
  return (
    <Filtered
      filters={<FrameFilters roles={roles} units={units.sort()} />}
      wording={(setting) => frameChipOf(question, frames, setting)}
      hasEvents={hasPredicates}
    >
      <div className="charts">
        {lacksRoles ? <Answered answer={lexicon}>{() => null}</Answered> : <Counts roles={roles} />}
        <Trend counted="instanceCount" whereOf={whereOf} />
      </div>
      <InstanceList where={whereOf(question)} roles={roles} />
    </Filtered>
  );
}
