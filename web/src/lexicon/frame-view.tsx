import "./lexicon.css";
import { FrameQuery } from "../api/queries.generated.js";
import { HAS_SERVER } from "../api/transport.js";
import { useQuery } from "../api/use-query.js";
import { linkTo } from "../route.js";
import { Answered } from "../ui/answered.js";
import { Highlighted } from "../ui/highlighted.js";
import { Notice } from "../ui/notice.js";
import { QueryPanel } from "../ui/query-panel.js";
import { useTitle } from "../ui/use-title.js";
import type { ViewProps } from "../view-props.js";
import type { Frame } from "./frame.js";
import { Hierarchy } from "./hierarchy.js";
import { Relations } from "./relations.js";
import { colourOrder, Roles } from "./roles.js";
import { Units } from "./units.js";

export function FrameView({ parameters, service }: ViewProps) {
  const name = parameters.get("name") ?? "";
  const answer = useQuery(FrameQuery, { name });
  useTitle(answer.data?.frame?.label ?? "Lexicon");
  return (
    <>
      <Answered answer={answer}>
        {({ frame }) =>
          frame ? (
            <>
              <Heading frame={frame} hasStore={service.hasStore} />
              <div className="columns">
                <div className="stack">
                  <Examples frame={frame} />
                  <Roles roles={frame.roles} />
                </div>
                <div className="stack">
                  <Hierarchy frame={frame} />
                  <Units units={frame.lexicalUnits.nodes} />
                  <Relations frame={frame} />
                </div>
              </div>
            </>
          ) : (
            <Notice title={`There is no frame named “${name}”`}>
              <a href={linkTo("lexicon", { search: name })}>Search the lexicon</a> for one like it.
            </Notice>
          )
        }
      </Answered>
      <QueryPanel answer={answer} />
    </>
  );
}

function Heading({ frame, hasStore }: { frame: Frame; hasStore: boolean }) {
  return (
    <header className="frame-heading">
      <h1>{frame.label}</h1>
      <p className="chips">
        <code>{frame.name}</code>
        {frame.semanticTypes.map(({ label }) => label).join(", ")}
        {hasStore && <a href={linkTo("corpus", { frame: frame.name })}>Find it in your documents</a>}
      </p>
      {frame.definition !== null && <p className="definition">{frame.definition}</p>}
      {frame.definition === null && HAS_SERVER && (
        <p className="faint">
          To see FrameNet's definitions and examples, run <code>framespan data fetch</code> and start the
          server again.
        </p>
      )}
    </header>
  );
}

function Examples({ frame: { examples, roles } }: { frame: Frame }) {
  if (!examples?.length) return null;
  return (
    <section className="card">
      <div className="card-head">
        <h2>Examples</h2>
        Annotated by FrameNet
      </div>
      <ul className="rows">
        {examples.map((example) => (
          <li key={`${example.target[0]?.start} ${example.text}`}>
            <Highlighted
              sentence={{ start: 0, text: example.text }}
              instance={example}
              roles={colourOrder(roles)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
