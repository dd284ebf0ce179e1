import { ActionsQuery } from "../../api/queries.generated.js";
import { number } from "../../ui/format.js";
import { Notice } from "../../ui/notice.js";
import { documentFilterOf } from "../filters/field-settings.js";
import { CountLink } from "../parts/count-link.js";
import { Download } from "../parts/download.js";
import { Paged } from "../parts/paged.js";
import { Panel } from "../parts/panel.js";
import { rolesetWording } from "../parts/wording.js";
import { linkToQuestion, settingOf } from "../question.js";
import { useAnswer, useSelection } from "../selection.js";
import { NO_PICK } from "./search-settings.js";

/** The commonest rolesets, each of which leads to a search for its word. */
export function Actions() {
  const { question, fields } = useSelection();
  const given = { where: documentFilterOf(question, fields) };
  const answer = useAnswer(ActionsQuery, {
    ...given,
    first: 10,
    after: settingOf(question, "after.actions"),
  });
  return (
    <Panel
      label="Actions"
      title="Commonest actions"
      actions={<Download question="rolesetCounts" given={given} />}
      answer={answer}
    >
      {({ corpus: { rolesetCounts } }) => (
        <Paged cursor="after.actions" page={rolesetCounts} empty={<Notice title="Nothing to count" />}>
          <ol className="tallies">
            {rolesetCounts.nodes.map(({ roleset: { id, name }, count }) => (
              <li key={id}>
                <span>
                  <a
                    href={linkToQuestion(question, {
                      ...NO_PICK,
                      q: rolesetWording(id).replace(/ \(\d+\)$/, ""),
                    })}
                  >
                    {rolesetWording(id)}
                  </a>{" "}
                  {name !== rolesetWording(id) && <small title={name}>{name}</small>}
                </span>
                <CountLink to={{ ...NO_PICK, sense: id }} label={`${rolesetWording(id)}: ${number(count)}`}>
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
