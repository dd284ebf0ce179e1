import { EventsQuery } from "../../api/queries.generated.js";
import { counted, hue, number } from "../../ui/format.js";
import { Notice } from "../../ui/notice.js";
import { Download } from "../parts/download.js";
import { Paged } from "../parts/paged.js";
import { currentOf, Panel } from "../parts/panel.js";
import { quoted } from "../parts/wording.js";
import { linkToQuestion, settingOf } from "../question.js";
import { NO_PICK } from "../search/search-settings.js";
import { useAnswer, useSelection } from "../selection.js";
import { EventRows } from "./event-rows.js";
import { eventsOf, orderOf } from "./event-settings.js";

type Events = EventsQuery["corpus"]["events"];

export function EventTable() {
  const { question, fields } = useSelection();
  const [rows, orderBy] = [eventsOf(question, fields), orderOf(question)];
  const answer = useAnswer(EventsQuery, { ...rows, orderBy, after: settingOf(question, "after.events") });
  const total = currentOf(answer)?.corpus.events.totalCount;
  const empty = <Notice title="No such event">Add an example in other words, or take a filter away.</Notice>;
  return (
    <Panel
      label="Events"
      title={<span aria-live="polite">{total === undefined ? "Events" : counted(total, "event")}</span>}
      actions={<Download question="events" given={{ ...rows, orderBy }} />}
      answer={answer}
    >
      {({ corpus: { events } }) => (
        <>
          <Reading events={events} />
          <Paged cursor="after.events" page={events} empty={empty}>
            <table className="events">
              <thead>
                <tr>
                  {events.columns.map((column, at) => (
                    <Heading
                      key={column}
                      {...{ column, at }}
                      hasAmounts={events.sums.some((sum) => sum.column === column && isMeasure(sum.unit))}
                    />
                  ))}
                  <th scope="col">Did it happen?</th>
                </tr>
              </thead>
              {events.nodes.map((event) => (
                <EventRows key={`${event.target[0]!.start} ${event.document.documentId}`} event={event} />
              ))}
            </table>
          </Paged>
          {events.sums.length > 0 && (
            <div className="totals">
              <p className="chips">
                Totals
                {events.sums.map(({ column, unit, total, count }) => (
                  <a key={`${column} ${unit}`} href={linkToQuestion(question, { [`in.${column}`]: unit })}>
                    <bdi>{column}</bdi>: {number(total)} {unit} in {counted(count, "event")}
                  </a>
                ))}
              </p>
              <Download question="eventSums" given={rows} label="Download totals" />
            </div>
          )}
        </>
      )}
    </Panel>
  );
}

/** Money and percentages make a column one of amounts. "300 workers" among names does not. */
const isMeasure = (unit: string) => /^([A-Z]{3}|%)$/.test(unit);

/** A column's name, as a link that sorts by it. Amounts start from the largest, and names from A. */
function Heading({ column, at, hasAmounts }: { column: string; at: number; hasAmounts: boolean }) {
  const { question } = useSelection();
  const order = orderOf(question);
  const isSorted = order?.column === column;
  const down = isSorted ? !order.descending : hasAmounts;
  return (
    <th
      scope="col"
      className="hued"
      style={hue(at)}
      aria-sort={isSorted ? (order.descending ? "descending" : "ascending") : undefined}
    >
      <a
        href={linkToQuestion(question, {
          sort: column,
          as: hasAmounts ? "amount" : "",
          down: down ? "yes" : "",
        })}
      >
        <bdi>{column}</bdi>
      </a>
    </th>
  );
}

/** How the examples were understood, and which other words may name such events. */
function Reading({ events: { readings, related } }: { events: Events }) {
  const { question } = useSelection();
  const words = new Set(
    readings.map(({ word, frame }) => quoted(word ?? "") + (frame ? " or a word like it" : "")),
  );
  const lemmas = [...new Set(related.map(({ lemma }) => lemma))];
  return (
    <div className="findings">
      <p className="faint">Rows have some form of {[...words].join(", or ")}.</p>
      {lemmas.length > 0 && (
        <p className="chips">
          For more rows, find an example with
          {lemmas.map((q) => (
            <a key={q} href={linkToQuestion(question, { page: "search", q, ...NO_PICK })}>
              {q}
            </a>
          ))}
        </p>
      )}
    </div>
  );
}
