import { NamesQuery } from "../../api/queries.generated.js";
import { counted, number } from "../../ui/format.js";
import { Notice } from "../../ui/notice.js";
import { documentFilterOf } from "../filters/field-settings.js";
import { CountLink } from "../parts/count-link.js";
import { Download } from "../parts/download.js";
import { Paged } from "../parts/paged.js";
import { Panel } from "../parts/panel.js";
import { linkToProfile } from "../profile/profile-settings.js";
import { settingOf } from "../question.js";
import { useAnswer, useSelection } from "../selection.js";
import { NO_PICK } from "./search-settings.js";

/** The commonest names, or those that contain `search`. A name leads to its profile, and its count to its mentions. */
export function Names({ search }: { search?: string }) {
  const { question, fields, page } = useSelection();
  const given = { search, where: documentFilterOf(question, fields) };
  const after = settingOf(question, "after.names");
  const answer = useAnswer(NamesQuery, { ...given, first: search ? 5 : 10, after });
  // Most words are in no name, and their results should start with what they do have.
  if (search && !after && !answer.failure && !answer.data?.corpus.names.nodes.length) return null;
  const elsewhere: Record<string, string> = page === "search" ? {} : { page: "search", q: "" };
  return (
    <Panel
      label="Names"
      title={search ? "Mentions of names like it" : "Most mentioned"}
      actions={<Download question="names" given={given} />}
      answer={answer}
    >
      {({ corpus: { names } }) => (
        <Paged cursor="after.names" page={names} empty={<Notice title="These documents name nobody" />}>
          <ol className="tallies">
            {names.nodes.map(({ name, type, count }) => (
              <li key={name}>
                <span>
                  <a href={linkToProfile(question, name)}>
                    <bdi>{name}</bdi>
                  </a>{" "}
                  <small>{type}</small>
                </span>
                <CountLink
                  to={{ ...NO_PICK, ...elsewhere, mention: name }}
                  label={`${name}: ${counted(count, "mention")}`}
                >
                  {number(count)}
                </CountLink>
              </li>
            ))}
          </ol>
        </Paged>
      )}
    </Panel>
  );
}
