import "./app.css";
import { ServiceQuery } from "./api/queries.generated.js";
import { HAS_SERVER } from "./api/transport.js";
import { useQuery } from "./api/use-query.js";
import { CorpusView } from "./corpus/corpus-view.js";
import { FrameView } from "./lexicon/frame-view.js";
import { SearchView } from "./lexicon/search-view.js";
import { ParseView } from "./parse/parse-view.js";
import { latestLinkTo, linkTo, useRoute } from "./route.js";
import { Answered } from "./ui/answered.js";
import { Notice } from "./ui/notice.js";
import type { ViewProps } from "./view-props.js";

const TABS = [
  { label: "Parse", views: ["parse"] },
  { label: "Lexicon", views: ["lexicon", "frame"] },
  ...(HAS_SERVER ? [{ label: "Corpus", views: ["corpus"] }] : []),
];

export function App() {
  const { view, parameters } = useRoute();
  const answer = useQuery(ServiceQuery, {});
  const page = view === "frame" ? `${view} ${parameters.get("name")}` : view;
  return (
    <>
      <header className="masthead">
        <a className="brand" href={latestLinkTo("parse")}>
          <img src="icon.svg" alt="" width={22} height={22} />
          <span>framespan</span>
        </a>
        <nav aria-label="Views">
          {TABS.map(({ label, views }) => (
            <a
              key={label}
              href={latestLinkTo(views[0]!)}
              aria-current={views.includes(view) ? "page" : undefined}
            >
              {label}
            </a>
          ))}
          {HAS_SERVER && <a href="graphiql.html">GraphiQL</a>}
        </nav>
      </header>
      <main tabIndex={-1}>
        <Answered answer={answer}>
          {({ service }) => <View key={page} view={view} parameters={parameters} service={service} />}
        </Answered>
      </main>
      <footer className="colophon">
        {answer.data && <span>Model {answer.data.service.model}</span>}
        <span>Frames from the Berkeley FrameNet project, CC BY 3.0</span>
        <a href="licences.txt">Licences</a>
      </footer>
    </>
  );
}

function View({ view, ...props }: ViewProps & { view: string }) {
  if (view === "parse") return <ParseView {...props} />;
  if (view === "lexicon") return <SearchView {...props} />;
  if (view === "frame") return <FrameView {...props} />;
  if (HAS_SERVER && view === "corpus") return <CorpusView {...props} />;
  return (
    <Notice title="There is no such page">
      <a href={linkTo("parse")}>Parse a text</a> or <a href={linkTo("lexicon")}>search the lexicon</a>.
    </Notice>
  );
}
