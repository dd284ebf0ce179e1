import { SearchQuery } from "../api/queries.generated.js";
import { useQuery } from "../api/use-query.js";
import { changeRoute, linkToFrame } from "../route.js";
import { Answered } from "../ui/answered.js";
import { number } from "../ui/format.js";
import { Notice } from "../ui/notice.js";
import { ShowMore } from "../ui/show-more.js";

const LISTS = {
  frames: { title: "Frames", empty: "No frame matches" },
  units: { title: "Lexical units", empty: "No word matches" },
};

interface Props {
  list: keyof typeof LISTS;
  search: string | undefined;
  /** The first page. */
  found: SearchQuery;
  shown: number;
  pageSize: number;
}

export function SearchResults(props: Props) {
  const { list, found, shown } = props;
  const { totalCount } = found[list];
  return (
    <section className="card" aria-label={LISTS[list].title}>
      <div className="card-head">
        <h2>{LISTS[list].title}</h2>
        <span role="status">{number(totalCount)}</span>
      </div>
      {totalCount === 0 && <Notice title={LISTS[list].empty} />}
      <Page {...props} shown={Math.min(shown, totalCount)} />
      <ShowMore
        name={list}
        left={totalCount - shown}
        onClick={() => changeRoute({ [list]: String(3 * shown) })}
      />
    </section>
  );
}

/** One page of a list, and then the later ones, if more is to be shown than one request may ask for. */
function Page(props: Props) {
  const { list, found, shown, pageSize } = props;
  const hasNext = shown > pageSize && found[list].nodes.length === pageSize;
  return (
    <>
      <ul className={`rows ${list}`}>
        {list === "frames" ? found.frames.nodes.map(frameRow) : found.units.nodes.map(unitRow)}
      </ul>
      {hasNext && <NextPage {...props} shown={shown - pageSize} />}
    </>
  );
}

function NextPage(props: Props) {
  const { list, search, found, shown, pageSize } = props;
  const after = found[list].pageInfo.endCursor;
  const answer = useQuery(SearchQuery, {
    search,
    after,
    frames: 0,
    units: 0,
    [list]: Math.min(shown, pageSize),
  });
  return <Answered answer={answer}>{(next) => <Page {...props} found={next} />}</Answered>;
}

function frameRow({ name, label, definition, lexicalUnits: units }: SearchQuery["frames"]["nodes"][number]) {
  return (
    <li key={name}>
      <a href={linkToFrame(name)}>{label}</a>
      {definition && <p className="clamped">{definition}</p>}
      <p className="faint">
        {units.nodes.map((unit) => unit.name).join(", ") || "No words evoke it"}
        {units.totalCount > units.nodes.length && ` and ${units.totalCount - units.nodes.length} more`}
      </p>
    </li>
  );
}

function unitRow({ id, name, frame }: SearchQuery["units"]["nodes"][number]) {
  return (
    <li key={id}>
      <span>{name}</span> <a href={linkToFrame(frame.name)}>{frame.label}</a>
    </li>
  );
}
