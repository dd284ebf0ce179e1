import { memo } from "react";
import { ParseQuery, type ParseQueryVariables } from "../api/queries.generated.js";
import { useQuery } from "../api/use-query.js";
import { SentenceLanes } from "../lanes/sentence-lanes.js";
import { linkTo, replaceRoute, routeOf } from "../route.js";
import { Answered } from "../ui/answered.js";
import { counted, hue } from "../ui/format.js";
import { QueryPanel } from "../ui/query-panel.js";
import { ShowMore } from "../ui/show-more.js";
import type { Sentence } from "./instance.js";

/** A long text is drawn in parts, so that the page stays quick. */
export const SENTENCES_AT_ONCE = 20;

export const ParseResult = memo(function ParseResult({
  shown,
  ...variables
}: ParseQueryVariables & { shown: number }) {
  const answer = useQuery(ParseQuery, variables);
  return (
    <>
      <Answered answer={answer}>
        {({ parse }) => <Sentences sentences={parse.sentences} shown={shown} />}
      </Answered>
      <QueryPanel answer={answer} />
    </>
  );
});

function Sentences({ sentences, shown }: { sentences: Sentence[]; shown: number }) {
  const showMore = () => {
    const { parameters } = routeOf(location.hash);
    replaceRoute(
      linkTo("parse", { ...Object.fromEntries(parameters), first: String(shown + SENTENCES_AT_ONCE) }),
    );
  };
  const instances = sentences.reduce((sum, { frames }) => sum + frames.length, 0);
  return (
    <div className="card">
      <div className="card-head">
        <p role="status">
          {counted(instances, "frame")} in {counted(sentences.length, "sentence")}
        </p>
        <p className="key hued" style={hue(0)}>
          <span className="bar target">target</span>
          <span className="bar argument">role</span>
          Select a bar for details
        </p>
      </div>
      {sentences.slice(0, shown).map((sentence) => (
        <SentenceLanes key={sentence.start} sentence={sentence} />
      ))}
      <ShowMore left={sentences.length - shown} onClick={showMore} />
    </div>
  );
}
