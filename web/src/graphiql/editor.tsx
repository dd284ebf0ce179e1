import { GraphiQL, type GraphiQLProps } from "graphiql";
import { useEffect, useState } from "react";
import { linkTo, routeOf } from "../state/address.js";
import { TokenForm } from "../ui/token-form.js";
import { fetcherOf } from "./fetcher.js";

const WELCOME = `# Ctrl-Enter runs the query.
# Ctrl-Space suggests fields.
{
  parse(text: "Mia bought a bike.") {
    sentences {
      frames {
        frame { name }
        arguments {
          role { name }
          fillers { name }
        }
      }
    }
  }
}
`;

/** The address follows the editors, but never holds the headers, which may have a token in them. */
const followEdits: GraphiQLProps["onTabChange"] = ({ tabs, activeTabIndex }) => {
  const { query, variables } = tabs[activeTabIndex]!;
  history.replaceState(null, "", linkTo("", { query: query ?? "", variables: variables ?? "" }));
};

/** GraphiQL, on the query and variables of the address. */
export function Editor() {
  const [link, setLink] = useState(location.hash);
  const [needsToken, setNeedsToken] = useState(false);
  const newFetcher = () => fetcherOf(() => setNeedsToken(true));
  const [fetcher, setFetcher] = useState(newFetcher);
  useEffect(() => {
    const follow = () => setLink(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  // Given a new fetcher, GraphiQL asks for the schema again.
  const onToken = () => {
    setNeedsToken(false);
    setFetcher(newFetcher);
  };
  const { parameters } = routeOf(link);
  const query = parameters.get("query") ?? undefined;
  return (
    <>
      {needsToken && <TokenForm onEnter={onToken} />}
      <GraphiQL
        key={link}
        fetcher={fetcher}
        defaultQuery={WELCOME}
        query={query}
        variables={parameters.get("variables") ?? (query && "")}
        onTabChange={followEdits}
      >
        <GraphiQL.Logo>
          <a href="./">framespan</a>
        </GraphiQL.Logo>
      </GraphiQL>
    </>
  );
}
