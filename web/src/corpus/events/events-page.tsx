import "./events.css";
import { Filter, FilterGroup } from "../filters/filter.js";
import { Filtered } from "../filters/filters.js";
import { Entry } from "../parts/entry.js";
import { ask, linkToQuestion, settingOf, valuesOf } from "../question.js";
import { useSelection } from "../selection.js";
import { cellChipOf, columnsOf } from "./event-settings.js";
import { EventTable } from "./event-table.js";
import { ExampleEditor } from "./example-editor.js";
import { LONGEST_EXAMPLE, MOST_EXAMPLES } from "./examples.js";

const SUGGESTED = "Alder bought Birchway for $5.";

/** A table with a row for each event that is like some examples. */
export function EventsPage() {
  const { question } = useSelection();
  const examples = valuesOf(question, "like");
  const columns = columnsOf(question);
  const filters = columns.length > 0 && (
    <FilterGroup title="Columns">
      {columns.map((column) => (
        <Filter key={column} label={column}>
          <Entry
            label={`${column} has`}
            placeholder="Any words"
            value={settingOf(question, `has.${column}`) ?? ""}
            onCommit={(words) => ask(question, { [`has.${column}`]: words })}
          />
        </Filter>
      ))}
    </FilterGroup>
  );
  return (
    <Filtered filters={filters} wording={(setting) => cellChipOf(setting, columns)} hasEvents>
      <section className="card examples" aria-label="Examples">
        <div className="card-head">
          <h2>{examples.length > 0 ? "Events like" : "Make a table of events from an example"}</h2>
          {examples.length > 0 && <a href={linkToQuestion(question, { like: "" })}>Start again</a>}
        </div>
        {examples.map((written, at) => (
          <ExampleEditor key={at} at={at} written={written} />
        ))}
        {examples.length < MOST_EXAMPLES && (
          <div className="card-body">
            {examples.length === 0 && (
              <p className="faint">
                Write a sentence of the kind that you are after, and mark the phrases that should be columns.
                You get a row for each such event, however it is worded. Try{" "}
                <a href={linkToQuestion(question, { like: SUGGESTED })}>{SUGGESTED}</a> Or search for a word,
                and start from one of its sentences.
              </p>
            )}
            <div className="paired">
              <Entry
                label="An example sentence"
                placeholder={examples.length > 0 ? "Another way to say it" : "A sentence"}
                maxLength={LONGEST_EXAMPLE}
                value=""
                onCommit={(sentence) => sentence && ask(question, { like: [...examples, sentence] })}
              />
              <button type="button" aria-label="Add the example">
                Add
              </button>
            </div>
          </div>
        )}
      </section>
      {columns.length > 0 && <EventTable />}
    </Filtered>
  );
}
