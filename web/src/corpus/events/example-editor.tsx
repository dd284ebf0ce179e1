import { useId } from "react";
import { PhrasesQuery } from "../../api/queries.generated.js";
import { useQuery } from "../../api/use-query.js";
import { Failed } from "../../ui/failed.js";
import { hue } from "../../ui/format.js";
import { Entry } from "../parts/entry.js";
import { quoted } from "../parts/wording.js";
import { ask, valuesOf, withSettings } from "../question.js";
import { useSelection } from "../selection.js";
import { columnsOf, withRenamedColumn } from "./event-settings.js";
import { type Example, type Mark, readExample, withMark, writeExample } from "./examples.js";
import { MarkableSentence } from "./markable-sentence.js";
import { columnFor, suggestionsOf } from "./suggestions.js";

/** The example at one place among the settings `like`: its words to mark, and the names of its columns. */
export function ExampleEditor({ at, written }: { at: number; written: string }) {
  const { question } = useSelection();
  const example = readExample(written);
  const { text, marks } = example;
  const answer = useQuery(PhrasesQuery, { text });
  const suggestions = answer.data && !answer.loading ? suggestionsOf(answer.data) : [];
  const columns = columnsOf(question);
  const list = useId();
  const replacedBy = (next: string) =>
    withSettings(question, { like: valuesOf(question, "like").with(at, next) });
  const change = (next: Example) => ask(replacedBy(writeExample(next)));
  const rename = (mark: Mark, column: string) =>
    ask(
      withRenamedColumn(
        replacedBy(writeExample(withMark(example, { ...mark, column }))),
        mark.column,
        column,
      ),
    );
  const problemOf = (mark: Mark, name: string) => {
    if (/[{}:]/.test(name)) return "A column’s name cannot have braces or a colon.";
    return marks.some((other) => other !== mark && other.column === name)
      ? "Another phrase has this name."
      : undefined;
  };

  return (
    <fieldset className="example" aria-label={`Example ${at + 1}`}>
      <button
        type="button"
        className="remove"
        aria-label={`Remove example ${at + 1}`}
        onClick={() => ask(replacedBy(""))}
      >
        ×
      </button>
      <MarkableSentence
        key={text}
        {...{ example, columns }}
        onMark={(phrase) => change(withMark(example, { ...phrase, column: columnFor(phrase, suggestions) }))}
        onUnmark={(mark) => change({ text, marks: marks.filter((other) => other !== mark) })}
      />
      {answer.failure && <Failed failure={answer.failure} onRetry={answer.retry} />}
      {marks.length === 0 && (
        <p className="chips leads" aria-busy={answer.loading}>
          {suggestions.map(({ word, parties }) => (
            <button key={word.start} type="button" onClick={() => change(parties.reduce(withMark, example))}>
              Mark the phrases of {quoted(word.text)}
            </button>
          ))}
        </p>
      )}
      {marks.length > 0 && (
        <div className="column-names">
          {marks.map((mark) => (
            <div key={mark.start} className="filter hued" style={hue(columns.indexOf(mark.column))}>
              <span aria-hidden>Column for {quoted(text.slice(mark.start, mark.end))}</span>
              <Entry
                label={`Column for ${quoted(text.slice(mark.start, mark.end))} in example ${at + 1}`}
                maxLength={40}
                list={list}
                value={mark.column}
                problemOf={(name) => problemOf(mark, name)}
                onCommit={(name) => name && rename(mark, name)}
              />
            </div>
          ))}
        </div>
      )}
      <datalist id={list}>
        {columns.map((column) => (
          <option key={column} value={column} />
        ))}
      </datalist>
    </fieldset>
  );
}
