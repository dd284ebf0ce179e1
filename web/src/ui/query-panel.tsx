import "./query-panel.css";
import { HAS_SERVER } from "../api/transport.js";
import type { Answer } from "../api/use-query.js";
import { linkTo } from "../route.js";
import { Disclosure } from "./disclosure.js";

/** The query behind what is on the page, to read or to run in GraphiQL. */
export function QueryPanel({ answer: { query, variables } }: { answer: Answer<unknown> }) {
  if (!HAS_SERVER) return null;
  const json = JSON.stringify(variables, null, 2);
  return (
    <div className="query-panel">
      <Disclosure name={/\w+ (\w+)/.exec(query)![1]!}>
        <summary>GraphQL query</summary>
        <div className="listings">
          <pre>{query}</pre>
          <pre>{json}</pre>
        </div>
      </Disclosure>
      <a href={`graphiql.html${linkTo("", { query, variables: json })}`}>Open in GraphiQL</a>
    </div>
  );
}
