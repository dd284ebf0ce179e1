// A page of its own, so that the explorer never loads GraphiQL, which is several times its size.
import "graphiql/style.css";
import "./graphiql.css";
import { GraphiQL, type GraphiQLProps } from "graphiql";
import { createRoot } from "react-dom/client";
import { post } from "../api/request.js";
import { routeOf } from "../route.js";

const WELCOME = `# Ctrl-Enter runs the query, and Ctrl-Space suggests fields.
{
  parse(text: "Mia bought a bike.") {
    sentences {
      frames {
        frame { name }
        arguments { role { name } spans { text } }
      }
    }
  }
}
`;

const fetcher: GraphiQLProps["fetcher"] = async (request, options) =>
  (await post(JSON.stringify(request), options?.headers)).json();

const { parameters } = routeOf(location.hash);

createRoot(document.getElementById("root")!).render(
  <GraphiQL
    fetcher={fetcher}
    defaultQuery={WELCOME}
    defaultEditorToolsVisibility="variables"
    query={parameters.get("query") ?? undefined}
    variables={parameters.get("variables") ?? undefined}
  >
    <GraphiQL.Logo>
      <a href="./">framespan</a>
    </GraphiQL.Logo>
  </GraphiQL>,
);
