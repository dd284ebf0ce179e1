import { type MouseEvent, useState } from "react";
import { authorization, hasToken } from "../api/request.js";

/** A link to all the rows of a question, as CSV. */
export function Download({ question, variables }: { question: string; variables: object }) {
  const [failed, setFailed] = useState(false);
  const { name, first, ...rest } = variables as { name: string; first?: number };
  const href = `export?${new URLSearchParams({ corpus: name, question, format: "csv", arguments: JSON.stringify(rest) })}`;
  const download = `${name}-${question}.csv`;

  // A link streams to disk, but cannot carry a token.
  const fetchWithToken = async (event: MouseEvent) => {
    event.preventDefault();
    const file = await fetch(href, { headers: authorization() })
      .then((response) => (response.ok ? response.blob() : null))
      .catch(() => null);
    setFailed(!file);
    if (!file) return;
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download });
    link.click();
    URL.revokeObjectURL(link.href);
  };

  return (
    <a href={href} download={download} onClick={hasToken() ? fetchWithToken : undefined}>
      {failed ? "The download failed. Try again" : "Download CSV"}
    </a>
  );
}
