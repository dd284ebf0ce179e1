import type { GraphQL } from "framespan/browser";
import { HitsQuery } from "../../api/queries.generated.js";
import { counted } from "../../ui/format.js";
import { Highlighted } from "../../ui/highlighted.js";
import { Download } from "../parts/download.js";
import { currentOf } from "../parts/panel.js";
import { settingOf } from "../question.js";
import { useAnswer, useSelection } from "../selection.js";
import { SentencePanel } from "./sentence-panel.js";
import { Source } from "./source.js";

interface Props {
  words: string;
  by: GraphQL.SearchKey;
  where: GraphQL.InstanceFilter;
  about: string;
}

/** The sentences that a search finds, with its matches marked. */
export function HitList({ about, ...given }: Props) {
  const { question } = useSelection();
  const answer = useAnswer(HitsQuery, { ...given, after: settingOf(question, "after") });
  const found = currentOf(answer)?.corpus.search;
  return (
    <SentencePanel
      {...{ about, answer }}
      total={found && counted(found.totalCount, "sentence")}
      actions={<Download question="search" given={given} />}
      pageOf={({ corpus }) => corpus.search}
    >
      {(hits) =>
        hits.map((hit) => (
          <li key={`${hit.sentence.index} ${hit.document.documentId}`}>
            <Highlighted
              sentence={hit.sentence}
              instance={{ target: hit.matches, arguments: [] }}
              roles={[]}
            />
            <Source found={hit} />
          </li>
        ))
      }
    </SentencePanel>
  );
}
