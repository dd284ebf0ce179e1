import "./corpus.css";
import { ChosenFramesQuery, CorporaQuery, CorpusQuery } from "../api/queries.generated.js";
import { useQuery } from "../api/use-query.js";
import { colourOrder } from "../lexicon/roles.js";
import { linkTo, pushRoute } from "../route.js";
import { Answered } from "../ui/answered.js";
import { counted } from "../ui/format.js";
import { Notice } from "../ui/notice.js";
import { useTitle } from "../ui/use-title.js";
import type { ViewProps } from "../view-props.js";
import { ActiveFilters } from "./active-filters.js";
import { Concordance } from "./concordance.js";
import { Counts } from "./counts.js";
import { Filters } from "./filters.js";
import { valuesOf, withSettings } from "./question.js";
import type { CorpusSelection } from "./selection.js";
import { Trend } from "./trend.js";

export function CorpusView({ parameters, service }: ViewProps) {
  useTitle("Corpus");
  const answer = useQuery(CorporaQuery, {});
  return (
    <Answered answer={answer}>
      {({ corpora, damagedCorpora, frames }) => {
        const names = corpora.map(({ name }) => name);
        const notices = damagedCorpora.map(({ name, message }) => (
          <Notice key={name} failed title={`The corpus "${name}" cannot be opened`}>
            <p>{message}</p>
          </Notice>
        ));
        if (names.length === 0)
          return notices.length > 0 ? notices : <NoCorpus hasStore={service.hasStore} />;
        const name = parameters.get("name") ?? names[0]!;
        const question = withSettings([...parameters], { name });
        return (
          <>
            <Corpus key={name} {...{ name, names, question }} frames={frames.nodes.map(({ name }) => name)} />
            {notices}
          </>
        );
      }}
    </Answered>
  );
}

function NoCorpus({ hasStore }: { hasStore: boolean }) {
  return (
    <Notice title={hasStore ? "The store has no corpus yet" : "Ask questions of your own documents"}>
      <p>Index them, {hasStore ? "and load this page again" : "and start the server with their store"}:</p>
      <pre>
        framespan index speeches.csv --corpus speeches --store DIR
        {!hasStore && "\nframespan serve --store DIR"}
      </pre>
    </Notice>
  );
}

function Corpus({
  name,
  names,
  question,
  frames,
}: Pick<CorpusSelection, "name" | "question"> & Record<"names" | "frames", string[]>) {
  const answer = useQuery(CorpusQuery, { name });
  const chosen = valuesOf(question, "frame");
  const lexicon = useQuery(ChosenFramesQuery, { names: chosen, first: chosen.length });
  const nodes = (!lexicon.loading && lexicon.data?.frames.nodes) || [];
  const roles = [...new Set(colourOrder(nodes.flatMap((frame) => frame.roles)))];
  const units = [
    ...new Set(nodes.flatMap(({ lexicalUnits }) => lexicalUnits.nodes.map((unit) => unit.name))),
  ];
  const corpus = answer.data?.corpus;

  return (
    <>
      <header className="corpus-heading">
        <h1>{name}</h1>
        {corpus && (
          <p className="faint">
            {counted(corpus.documentCount, "document")}, {counted(corpus.sentenceCount, "sentence")}
          </p>
        )}
        {names.some((other) => other !== name) && (
          <select
            aria-label="Corpus"
            value=""
            onChange={(event) => pushRoute(linkTo("corpus", { name: event.target.value }))}
          >
            <option value="">Another corpus…</option>
            {names.map((other) => other !== name && <option key={other}>{other}</option>)}
          </select>
        )}
      </header>
      <Answered answer={answer}>
        {({ corpus: { fields } }) => {
          const selection = { name, question, fields, roles };
          return (
            <div className="corpus">
              <Filters selection={selection} frames={frames} units={units.sort()} />
              <div className="stack">
                <ActiveFilters question={question} />
                <div className="charts">
                  <Counts selection={selection} waiting={chosen.length > 0 && lexicon.loading} />
                  <Trend selection={selection} />
                </div>
                <Concordance selection={selection} />
              </div>
            </div>
          );
        }}
      </Answered>
    </>
  );
}
