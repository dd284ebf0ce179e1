import "./lexicon.css";
import { SearchQuery } from "../api/queries.generated.js";
import { useQuery } from "../api/use-query.js";
import { linkTo, linkToFrame, replaceRoute } from "../route.js";
import { Answered } from "../ui/answered.js";
import { number } from "../ui/format.js";
import { Notice } from "../ui/notice.js";
import { QueryPanel } from "../ui/query-panel.js";
import { ShowMore } from "../ui/show-more.js";
import { useDraft } from "../ui/use-draft.js";
import { useTitle } from "../ui/use-title.js";
import type { ViewProps } from "../view-props.js";

const PAGE = 30;

export function SearchView({ parameters, service }: ViewProps) {
  useTitle("Lexicon");
  const typed = parameters.get("search") ?? "";
  const search = typed.trim() || undefined;
  const first = Number(parameters.get("first")) || PAGE;
  const [draft, setDraft] = useDraft(typed, (text) => replaceRoute(linkTo("lexicon", { search: text })));
  const answer = useQuery(SearchQuery, { search, first });
  const showMore = () =>
    replaceRoute(
      linkTo("lexicon", {
        search: typed,
        first: String(Math.min(first + 2 * PAGE, service.limits.pageSize)),
      }),
    );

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
        {({ frames, lexicalUnits }) =>
          frames.totalCount + lexicalUnits.totalCount === 0 ? (
            <Notice title="Nothing in the lexicon matches">
              Try a shorter word, or part of a frame's name.
            </Notice>
          ) : (
            <div className={search ? "columns" : undefined}>
              <Frames frames={frames} onMore={showMore} />
              {search && <Units units={lexicalUnits} onMore={showMore} />}
            </div>
          )
        }
      </Answered>
      <QueryPanel answer={answer} />
    </>
  );
}

function Frames({
  frames: { nodes, totalCount },
  onMore,
}: {
  frames: SearchQuery["frames"];
  onMore(): void;
}) {
  return (
    <section className="card">
      <div className="card-head">
        <h2>Frames</h2>
        <span role="status">{number(totalCount)}</span>
      </div>
      {totalCount === 0 && <Notice title="No frame matches" />}
      <ul className="rows frames">
        {nodes.map(({ name, label, definition, lexicalUnits: units }) => (
          <li key={name}>
            <a href={linkToFrame(name)}>{label}</a>
            {definition && <p className="clamped">{definition}</p>}
            <p className="faint">
              {units.nodes.map((unit) => unit.name).join(", ") || "No words evoke it"}
              {units.totalCount > units.nodes.length && ` and ${units.totalCount - units.nodes.length} more`}
            </p>
          </li>
        ))}
      </ul>
      <ShowMore left={totalCount - nodes.length} onClick={onMore} />
    </section>
  );
}

function Units({
  units: { nodes, totalCount },
  onMore,
}: {
  units: SearchQuery["lexicalUnits"];
  onMore(): void;
}) {
  return (
    <section className="card">
      <div className="card-head">
        <h2>Lexical units</h2>
        {number(totalCount)}
      </div>
      {totalCount === 0 && <Notice title="No word matches" />}
      <ul className="rows units">
        {nodes.map(({ id, name, frame }) => (
          <li key={id}>
            {name} <a href={linkToFrame(frame.name)}>{frame.label}</a>
          </li>
        ))}
      </ul>
      <ShowMore left={totalCount - nodes.length} onClick={onMore} />
    </section>
  );
}
