import "./parse.css";
import { linkTo, replaceRoute } from "../route.js";
import { ConfidenceSlider } from "../ui/confidence-slider.js";
import { number } from "../ui/format.js";
import { Notice } from "../ui/notice.js";
import { useDraft } from "../ui/use-draft.js";
import { useTitle } from "../ui/use-title.js";
import type { ViewProps } from "../view-props.js";
import { ParseResult, SENTENCES_AT_ONCE } from "./parse-result.js";

const EXAMPLES = {
  Everyday: "Mia gave her car up and bought a bike from a neighbour.",
  News: "Rebels attacked the northern town on Friday, but the government said that its troops had arrested their leader.",
  Support:
    "I ordered a laptop last week. It never arrived, so please cancel the order and send my money back.",
};

export function ParseView({ parameters, service }: ViewProps) {
  useTitle("Parse");
  const text = parameters.get("text") ?? EXAMPLES.Everyday;
  const minConfidence = Number(parameters.get("minConfidence")) || 0;
  const link = (text: string, least: number) =>
    linkTo("parse", { text, minConfidence: least > 0 ? String(least) : undefined });
  const { textLength } = service.limits;
  const [draft, setDraft] = useDraft(text, (typed) => {
    if (typed.length <= textLength) replaceRoute(link(typed, minConfidence));
  });

  return (
    <>
      <h1>Who does what to whom?</h1>
      <div className="card composer">
        <textarea
          aria-label="Text to parse"
          placeholder="Type or paste English text"
          rows={2}
          spellCheck={false}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
        <div className="composer-tools">
          <nav className="chips" aria-label="Examples">
            <span>Examples</span>
            {Object.entries(EXAMPLES).map(([name, example]) => (
              <a
                key={name}
                href={link(example, minConfidence)}
                aria-current={example === draft}
                onClick={() => setDraft(example)}
              >
                {name}
              </a>
            ))}
          </nav>
          <ConfidenceSlider value={minConfidence} onChange={(least) => replaceRoute(link(text, least))} />
        </div>
      </div>
      {draft.length > textLength ? (
        <Notice failed title="This text is too long">
          It has {number(draft.length)} characters, and the server takes {number(textLength)}. Shorten it, or
          use <code>framespan parse --input</code>.
        </Notice>
      ) : text.trim() === "" ? (
        <Notice title="Nothing to parse yet">Type or paste some text, or choose an example.</Notice>
      ) : (
        <ParseResult
          text={text}
          minConfidence={minConfidence}
          shown={Number(parameters.get("first")) || SENTENCES_AT_ONCE}
        />
      )}
    </>
  );
}
