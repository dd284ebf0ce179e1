import { useEffect } from "react";
import { changeRoute, useRoute } from "../route.js";
import { ComparePage } from "./compare/compare-page.js";
import { DocumentPage } from "./document/document-page.js";
import { EventsPage } from "./events/events-page.js";
import { FramesPage } from "./frames/frames-page.js";
import { TABS } from "./pages.js";
import { ProfilePage } from "./profile/profile-page.js";
import { linkToSentences } from "./question.js";
import { SearchBox } from "./search/search-box.js";
import { SearchPage } from "./search/search-page.js";
import { useSelection } from "./selection.js";

const PAGES = {
  search: SearchPage,
  events: EventsPage,
  profile: ProfilePage,
  compare: ComparePage,
  frames: FramesPage,
  document: DocumentPage,
};

export function CorpusPages() {
  const { question, page, hasPredicates } = useSelection();
  // A link may leave its page unsaid. The first step that named it would then count as a step to another page, and lose the place.
  const named = useRoute().parameters.get("page");
  useEffect(() => void (named !== page && changeRoute({ page })), [named, page]);
  const Shown = PAGES[page];
  const tabs = Object.entries(TABS).filter(([key]) => hasPredicates || key === "frames");
  return (
    <>
      <div className="corpus-bar">
        {hasPredicates ? (
          <SearchBox />
        ) : (
          <p className="faint">
            This corpus has frames only. For search, events, profiles and comparisons, run{" "}
            <code>framespan store reparse</code>.
          </p>
        )}
        <nav aria-label="Pages of the corpus">
          {tabs.map(([key, label]) => (
            <a
              key={key}
              href={linkToSentences(question, { page: key })}
              aria-current={key === page ? "page" : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
      </div>
      <Shown />
    </>
  );
}
