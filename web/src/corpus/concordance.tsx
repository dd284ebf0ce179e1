import { InstancesQuery, type LineFragment } from "../api/queries.generated.js";
import { useQuery } from "../api/use-query.js";
import { linkTo, linkToFrame } from "../route.js";
import { Answered } from "../ui/answered.js";
import { counted, percent } from "../ui/format.js";
import { Highlighted } from "../ui/highlighted.js";
import { Notice } from "../ui/notice.js";
import { QueryPanel } from "../ui/query-panel.js";
import { Download } from "./download.js";
import { filterOf, linkToQuestion, settingOf, withSettings } from "./question.js";
import type { CorpusSelection } from "./selection.js";

/** How many metadata values are shown with a sentence: enough to tell where it is from. */
const METADATA_SHOWN = 4;

/** The matching instances in their sentences, in order or drawn at random. */
export function Concordance({
  selection: { name, question, fields, roles },
}: {
  selection: CorpusSelection;
}) {
  const where = filterOf(question, fields);
  const after = settingOf(question, "after");
  const seed = Number(settingOf(question, "seed")) || undefined;
  const answer = useQuery(InstancesQuery, { name, where, after, seed, sampled: seed !== undefined });
  const total = answer.data?.corpus.instanceCount;
  const withSeed = (next: string) => linkToQuestion(withSettings(question, { seed: next }));
  const toTop = () => document.getElementById("sentences")!.scrollIntoView();

  return (
    <section className="card" aria-label="Sentences">
      <div className="card-head" id="sentences">
        <h2 aria-live="polite">
          {total
            ? `${counted(total.count, "instance")} in ${counted(total.documentCount, "document")}`
            : "Sentences"}
        </h2>
        <div className="chips">
          <a href={withSeed("")} aria-current={!seed}>
            In order
          </a>
          <a href={withSeed(String((seed ?? 0) + 1))} aria-current={!!seed}>
            {seed ? "Another sample" : "Random sample"}
          </a>
          <Download question="instances" variables={{ name, where }} />
        </div>
      </div>
      <Answered answer={answer}>
        {({ corpus: { instances, sample } }) => {
          const lines = instances?.nodes ?? sample ?? [];
          if (lines.length === 0) return <Notice title="No sentence matches">Take a filter away.</Notice>;
          const seen = lines.flatMap((line) => line.arguments.map(({ role }) => role.name));
          const order = [...new Set([...roles, ...seen])];
          const next = instances?.pageInfo.hasNextPage && instances.pageInfo.endCursor;
          return (
            <>
              <ol className="rows">
                {lines.map((line) => (
                  <Line key={line.id} line={line} roles={order} />
                ))}
              </ol>
              {(after || next) && (
                <nav className="card-foot chips" aria-label="Pages">
                  {after && (
                    <a href={linkToQuestion(question)} onClick={toTop}>
                      First page
                    </a>
                  )}
                  {next && (
                    <a href={linkToQuestion(question, next)} onClick={toTop}>
                      Next page
                    </a>
                  )}
                </nav>
              )}
            </>
          );
        }}
      </Answered>
      <QueryPanel answer={answer} />
    </section>
  );
}

function Line({ line, roles }: { line: LineFragment; roles: string[] }) {
  const { sentence, frame, confidence, document } = line;
  return (
    <li>
      <Highlighted sentence={sentence} instance={line} roles={roles} />
      <p className="source">
        <span>
          <a href={linkToFrame(frame.name)}>{frame.label}</a> {percent(confidence)}
        </span>
        <span title="Document">{document.documentId}</span>
        {document.metadata.slice(0, METADATA_SHOWN).map(({ field, value }) => (
          <span key={`${field} ${value}`} title={field}>
            {String(value)}
          </span>
        ))}
        <a href={linkTo("parse", { text: sentence.text })}>All its frames</a>
      </p>
    </li>
  );
}
