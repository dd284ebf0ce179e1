import "./query-panel.css";
import type { Answer } from "../api/use-query.js";
import { linkTo } from "../route.js";

/** The query behind what is on the page, to read or to run in GraphiQL. */
export function QueryPanel({ answer: { query, variables } }: { answer: Answer<unknown> }) {
  const json = JSON.stringify(variables, null, 2);
  return (
    <div className="query-panel">
      <details>
        <summary>GraphQL query</summary>
        <div className="listings">
          <pre>{query}</pre>
          <pre>{json}</pre>
        </div>
      </details>
      <a href={`graphiql.html${linkTo("", { query, variables: json })}`}>Open in GraphiQL</a>
    </div>
  );
}
