import "./parse.css";
import { useRef, useState } from "react";
import { changeRoute, linkTo, pushRoute, replaceRoute } from "../route.js";
import { useDraft } from "../state/use-draft.js";
import { ConfidenceSlider } from "../ui/confidence-slider.js";
import { number } from "../ui/format.js";
import { Notice } from "../ui/notice.js";
import { useTitle } from "../ui/use-title.js";
import type { ViewProps } from "../view-props.js";
import { EXAMPLES } from "./examples.js";
import { ParseResult } from "./parse-result.js";
import { readTextFile } from "./read-text-file.js";
import { useFileDrop } from "./use-file-drop.js";

/** Firefox refuses a longer address. Only a long text in another script comes near it. */
const MAX_ADDRESS = 1_000_000;

export function ParseView({ parameters, service }: ViewProps) {
  useTitle("Parse");
  const text = parameters.get("text") ?? EXAMPLES.News;
  const minConfidence = Number(parameters.get("minConfidence")) || 0;
  const { textLength } = service.limits;
  // A selection means nothing in another text, so this link keeps none.
  const linkToText = (text: string) =>
    linkTo("parse", { text, minConfidence: parameters.getAll("minConfidence") });
  const fits = (text: string) => text.length <= textLength && linkToText(text).length <= MAX_ADDRESS;
  const [draft, setDraft] = useDraft("text", text, (typed) => fits(typed) && replaceRoute(linkToText(typed)));

  const [refusal, setRefusal] = useState<{ over: string; message: string }>();
  const open = (files: File[]) =>
    readTextFile(files, textLength).then(
      (read) => {
        setRefusal(undefined);
        if (fits(read)) pushRoute(linkToText(read));
        else setDraft(read);
      },
      ({ message }) => setRefusal({ over: draft, message }),
    );
  const isDropping = useFileDrop(open);

  return (
    <>
      <h1>Who did what to whom?</h1>
      <div className="card composer" data-dropping={isDropping}>
        <textarea
          aria-label="Text to parse"
          placeholder="Type or paste English text, or drop a text file"
          rows={2}
          spellCheck={false}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
        <div className="composer-tools">
          <div className="chips">
            <FileButton onFiles={open} />
            <span>or try</span>
            {Object.entries(EXAMPLES).map(([name, example]) => (
              <a
                key={name}
                href={linkToText(example)}
                aria-current={example === draft}
                onClick={() => example === text && setDraft(example)}
              >
                {name}
              </a>
            ))}
          </div>
          <ConfidenceSlider
            value={minConfidence}
            onChange={(least) => changeRoute({ minConfidence: least > 0 ? String(least) : undefined })}
          />
        </div>
        {refusal?.over === draft && (
          <p className="refusal" role="alert">
            {refusal.message}
          </p>
        )}
      </div>
      {!fits(draft) ? (
        <Notice failed title="This text is too long">
          It has {number(draft.length)} characters
          {draft.length > textLength && `, and the most is ${number(textLength)}`}. Shorten it, or use{" "}
          <code>framespan parse --input</code>.
        </Notice>
      ) : text.trim() === "" ? (
        <Notice title="Nothing to parse yet">
          Type or paste some text, drop a file, or choose an example.
        </Notice>
      ) : (
        <ParseResult {...{ text, minConfidence, parameters }} />
      )}
    </>
  );
}

function FileButton({ onFiles }: { onFiles(files: File[]): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current!.click()}>
        Open a file
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept=".txt,.text,.md,text/plain"
        onChange={({ target }) => {
          onFiles([...target.files!]);
          // Otherwise choosing the same file again would be no change.
          target.value = "";
        }}
      />
    </>
  );
}
