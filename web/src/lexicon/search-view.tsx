import "./lexicon.css";
import { SearchQuery } from "../api/queries.generated.js";
import { useQuery } from "../api/use-query.js";
import { linkTo, replaceRoute } from "../route.js";
import { useDraft } from "../state/use-draft.js";
import { Answered } from "../ui/answered.js";
import { Notice } from "../ui/notice.js";
import { QueryPanel } from "../ui/query-panel.js";
import { useTitle } from "../ui/use-title.js";
import type { ViewProps } from "../view-props.js";
import { SearchResults } from "./search-results.js";

const FIRST_SHOWN = 30;

export function SearchView({ parameters, service }: ViewProps) {
  useTitle("Lexicon");
  const typed = parameters.get("search") ?? "";
  const search = typed.trim() || undefined;
  const [draft, setDraft] = useDraft("search", typed, (text) =>
    replaceRoute(linkTo("lexicon", { search: text })),
  );
  const { pageSize } = service.limits;
  const shown = (list: string) => Math.max(Math.floor(Number(parameters.get(list))) || 0, FIRST_SHOWN);
  const answer = useQuery(SearchQuery, {
    search,
    frames: Math.min(shown("frames"), pageSize),
    units: search ? Math.min(shown("units"), pageSize) : 0,
  });

  return (
    <>
      <h1>The frames of FrameNet {service.release}</h1>
      <input
        className="search"
        type="search"
        aria-label="Search the lexicon"
        placeholder="A frame or a word, such as Attack or bought"
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
      />
      <Answered answer={answer}>
        {(found) =>
          found.frames.totalCount + found.units.totalCount === 0 ? (
            <Notice title="Nothing in the lexicon matches">
              Try a shorter word, or part of a frame's name.
            </Notice>
          ) : (
            <div className={search ? "columns" : undefined}>
              <SearchResults list="frames" shown={shown("frames")} {...{ search, found, pageSize }} />
              {search && (
                <SearchResults list="units" shown={shown("units")} {...{ search, found, pageSize }} />
              )}
            </div>
          )
        }
      </Answered>
      <QueryPanel answer={answer} />
    </>
  );
}
