import type { GraphQL } from "framespan/browser";
import { InstancesQuery } from "../../api/queries.generated.js";
import { linkToFrame } from "../../route.js";
import { counted, percent } from "../../ui/format.js";
import { Highlighted } from "../../ui/highlighted.js";
import { Download } from "../parts/download.js";
import { currentOf } from "../parts/panel.js";
import { Verdict } from "../parts/verdict.js";
import { linkToSentences, settingOf } from "../question.js";
import { useAnswer, useSelection } from "../selection.js";
import { SentencePanel } from "./sentence-panel.js";
import { Source } from "./source.js";

/** As in the query. */
const SAMPLE_SIZE = 20;

interface Props {
  where: GraphQL.InstanceFilter;
  about?: string;
  /** The roles that take the first colours. */
  roles?: string[];
}

/** Some instances in their sentences, in order or drawn at random. */
export function InstanceList({ where, about, roles = [] }: Props) {
  const { question } = useSelection();
  const seed = Math.trunc(Number(settingOf(question, "seed"))) || undefined;
  const answer = useAnswer(InstancesQuery, {
    where,
    after: settingOf(question, "after"),
    seed,
    sampled: !!seed,
  });
  const count = currentOf(answer)?.corpus.instanceCount;
  const actions = (
    <>
      <div className="chips">
        <a href={linkToSentences(question, { seed: "" })} aria-current={!seed}>
          In order
        </a>
        <a
          href={linkToSentences(question, { seed: String((seed ?? 0) + 1) })}
          aria-current={!!seed}
          data-name="sample"
        >
          {seed ? "Another sample" : "Random sample"}
        </a>
      </div>
      <Download
        question={seed ? "sample" : "instances"}
        given={seed ? { where, seed, first: SAMPLE_SIZE } : { where }}
      />
    </>
  );
  return (
    <SentencePanel
      {...{ about, actions, answer }}
      total={count && `${counted(count.count, "instance")} in ${counted(count.documentCount, "document")}`}
      pageOf={({ corpus }) => corpus.instances ?? { nodes: corpus.sample ?? [] }}
    >
      {(lines) => {
        const order = [
          ...new Set([...roles, ...lines.flatMap((line) => line.arguments.map(({ role }) => role.name))]),
        ];
        return lines.map((line) => (
          <li key={line.id}>
            <Highlighted sentence={line.sentence} instance={line} roles={order} />
            <Source found={line}>
              <Verdict event={line} cue={line.cue?.text} />
              <a href={linkToFrame(line.frame.name)}>
                {line.frame.label} <span className="faint">{percent(line.confidence)}</span>
              </a>
            </Source>
          </li>
        ));
      }}
    </SentencePanel>
  );
}
