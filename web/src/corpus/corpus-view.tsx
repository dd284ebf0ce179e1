import "./corpus.css";
import { useState } from "react";
import { CorporaQuery, CorpusQuery } from "../api/queries.generated.js";
import { useQuery } from "../api/use-query.js";
import { linkTo, pushRoute } from "../route.js";
import { Answered } from "../ui/answered.js";
import { counted } from "../ui/format.js";
import { Notice } from "../ui/notice.js";
import { useTitle } from "../ui/use-title.js";
import type { ViewProps } from "../view-props.js";
import { CorpusPages } from "./corpus-pages.js";
import { withoutClashes } from "./filters/field-settings.js";
import { Freshness } from "./freshness.js";
import { pageOf } from "./pages.js";
import { withSettings } from "./question.js";
import { SelectionContext } from "./selection.js";

export function CorpusView({ parameters, service }: ViewProps) {
  useTitle("Corpus");
  const answer = useQuery(CorporaQuery, {});
  return (
    <Answered answer={answer}>
      {({ corpora, damagedCorpora }) => {
        const names = corpora.map(({ name }) => name);
        const notices = damagedCorpora.map(({ name, message }) => (
          <Notice key={name} failed title={`The corpus "${name}" cannot be opened`}>
            <p>{message}</p>
          </Notice>
        ));
        if (names.length === 0)
          return notices.length > 0 ? (
            notices
          ) : (
            <NoCorpus hasStore={service.hasStore} onRetry={answer.retry} />
          );
        const name = parameters.get("name") ?? names[0]!;
        return (
          <>
            <Corpus key={name} {...{ name, names, parameters }} />
            {notices}
          </>
        );
      }}
    </Answered>
  );
}

function NoCorpus({ hasStore, onRetry }: { hasStore: boolean; onRetry(): void }) {
  return (
    <Notice title={hasStore ? "The store has no corpus yet" : "Ask questions of your own documents"}>
      <p>{hasStore ? "Index your documents:" : "Index them, and start the server with their store:"}</p>
      <pre>
        framespan index speeches.csv --corpus speeches --store DIR
        {!hasStore && "\nframespan serve --store DIR"}
      </pre>
      {hasStore && (
        <button type="button" onClick={onRetry}>
          Look again
        </button>
      )}
    </Notice>
  );
}

function Corpus({ name, names, parameters }: { name: string; names: string[]; parameters: URLSearchParams }) {
  const answer = useQuery(CorpusQuery, { name });
  const shown = answer.data?.corpus;
  const address = String(parameters);
  const [renewed, setRenewed] = useState<{ address: string; from: string | undefined }>();
  const renew = () => {
    setRenewed({ address, from: shown?.version });
    answer.retry();
  };

  return (
    <>
      <header className="corpus-heading">
        <h1 dir="auto">{name}</h1>
        {shown && (
          <p className="faint">
            {counted(shown.documentCount, "document")}, {counted(shown.sentenceCount, "sentence")}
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
        {({ corpus }) => {
          const page = pageOf([...parameters], corpus.hasPredicates);
          const question = withSettings(withoutClashes([...parameters]), { name, page });
          // The key drops every answer of one version when the next comes.
          return (
            <SelectionContext key={corpus.version} value={{ ...corpus, question, page, renew }}>
              <Freshness isRenewed={renewed?.address === address && renewed.from !== corpus.version} />
              <CorpusPages />
            </SelectionContext>
          );
        }}
      </Answered>
    </>
  );
}
