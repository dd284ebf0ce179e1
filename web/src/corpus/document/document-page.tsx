import "./document.css";
import { StoredDocumentQuery } from "../../api/queries.generated.js";
import { number } from "../../ui/format.js";
import { Notice } from "../../ui/notice.js";
import { Download } from "../parts/download.js";
import { followTo } from "../parts/follow.js";
import { Panel } from "../parts/panel.js";
import { linkInPlace, settingOf, withSettings } from "../question.js";
import { useAnswer, useSelection } from "../selection.js";
import { Metadata, SentenceActions } from "../sentences/source.js";

const SENTENCES = 60;

/** A stretch of one document. At first it is the stretch around the sentence `at`, which is marked. */
export function DocumentPage() {
  const { question } = useSelection();
  const id = settingOf(question, "document") ?? "";
  const at = Number(settingOf(question, "at"));
  const from = Math.max(0, Math.trunc(Number(settingOf(question, "from") ?? at - SENTENCES / 2)) || 0);
  const answer = useAnswer(StoredDocumentQuery, { id, from, first: SENTENCES });
  const step = (start: number, label: string) => (
    <a
      href={linkInPlace(withSettings(question, { from: String(Math.max(0, start)) }))}
      onClick={(event) => followTo(event, () => document.querySelector(".document h2"))}
    >
      {label}
    </a>
  );
  return (
    <Panel
      key={id}
      label="Document"
      className="document"
      title={<bdi>{id}</bdi>}
      actions={answer.data?.corpus.document && <Download question="sentences" given={{ documentId: id }} />}
      answer={answer}
    >
      {({ corpus }) => {
        if (!corpus.document)
          return <Notice title="The corpus has no such document">It may have been deleted.</Notice>;
        const { metadata, sentences, sentenceCount } = corpus.document;
        return (
          <>
            <p className="source">
              <span>Sentences: {number(sentenceCount)}</span>
              <Metadata metadata={metadata} fields={[...new Set(metadata.map(({ field }) => field))]} />
            </p>
            {from > 0 && (
              <p className="chips">{step(Math.min(from, sentenceCount) - SENTENCES, "Earlier sentences")}</p>
            )}
            <ol>
              {sentences.nodes.map(({ index, text, page }) => (
                <li key={index} data-selected={index === at} data-name={`sentence ${index}`} tabIndex={-1}>
                  <span className="faint">{number(index + 1)}</span>
                  <div>
                    <p dir="auto">{text}</p>
                    {index === at && (
                      <p className="source">
                        {page && <span>Page {page}</span>}
                        <SentenceActions text={text} />
                      </p>
                    )}
                  </div>
                </li>
              ))}
            </ol>
            {from + SENTENCES < sentenceCount && (
              <p className="chips">{step(from + SENTENCES, "Later sentences")}</p>
            )}
          </>
        );
      }}
    </Panel>
  );
}
