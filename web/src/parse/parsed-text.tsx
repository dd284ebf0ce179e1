import { SentenceLanes } from "../lanes/sentence-lanes.js";
import { changeRoute } from "../route.js";
import { Statements } from "../statements/text-statements.js";
import { counted, hue } from "../ui/format.js";
import { ShowMore } from "../ui/show-more.js";
import type { Entity, Sentence } from "./document.js";
import { MentionsProvider } from "./mentions.js";

/** A long text is drawn in parts, so that the page stays quick. */
const SENTENCES_AT_ONCE = 20;

const NO_ENTITIES: Entity[] = [];

interface Props {
  text: string;
  sentences: Sentence[];
  /** Undefined until the whole text has been parsed. */
  entities: Entity[] | undefined;
  isGrowing: boolean;
  parameters: URLSearchParams;
}

/** The statements of a text, and beneath them its lanes. */
export function ParsedText({ text, sentences, entities, isGrowing, parameters }: Props) {
  const shown = (name: string) => Math.max(Number(parameters.get(name)) || 0, SENTENCES_AT_ONCE);
  const more = (name: string) => (
    <ShowMore
      name={name}
      left={sentences.length - shown(name)}
      onClick={() => changeRoute({ [name]: String(2 * shown(name)) })}
    />
  );
  const selected = parameters.has("entity") ? Number(parameters.get("entity")) : undefined;
  const frames = sentences.reduce((sum, sentence) => sum + sentence.frames.length, 0);
  const extent = `${entities ? "" : "the first "}${counted(sentences.length, "sentence")}`;
  const isFilling = isGrowing && sentences.length < Math.max(shown("statements"), shown("first"));
  return (
    <MentionsProvider entities={entities ?? NO_ENTITIES} selected={selected}>
      <div className="stack" aria-busy={isFilling}>
        <section className="card" aria-label="Statements">
          <div className="card-head">
            <h2>Statements</h2>
            <p>Point at a name to see its mentions</p>
          </div>
          <Statements
            text={text}
            sentences={sentences.slice(0, shown("statements"))}
            entities={entities ?? NO_ENTITIES}
          />
          {more("statements")}
        </section>
        <section className="card" aria-label="Frames and roles">
          <div className="card-head">
            <div className="titled">
              <h2>Frames and roles</h2>
              <p role="status" aria-live={isGrowing ? "off" : "polite"}>
                {counted(frames, "frame")} in {extent}
              </p>
            </div>
            <p className="key hued" style={hue(0)}>
              <span className="bar target">target</span>
              <span className="bar argument">role</span>
              Select a bar for details
            </p>
          </div>
          {sentences.slice(0, shown("first")).map((sentence) => (
            <SentenceLanes
              key={sentence.start}
              sentence={sentence}
              open={parameters.get("open")}
              at={Number(parameters.get("at"))}
            />
          ))}
          {more("first")}
        </section>
      </div>
    </MentionsProvider>
  );
}
