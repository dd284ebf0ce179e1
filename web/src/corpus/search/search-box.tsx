import { NO_ITEM } from "../compare/comparison.js";
import { Entry } from "../parts/entry.js";
import { NO_ENTRY } from "../profile/profile-settings.js";
import { ask, settingOf } from "../question.js";
import { useSelection } from "../selection.js";
import { MAX_TYPED_LENGTH, NO_PICK } from "./search-settings.js";

/** The box at the top of every page. Typed text is kept wherever the user goes, a profile follows it, and Enter leads to its results. */
export function SearchBox() {
  const { question } = useSelection();
  return (
    <search>
      <form
        className="search-box"
        onSubmit={(event) => {
          event.preventDefault();
          if (settingOf(question, "page") !== "search") ask(question, { page: "search" });
        }}
      >
        <Entry
          type="search"
          label="A word or a name"
          placeholder="A word or a name"
          maxLength={MAX_TYPED_LENGTH}
          value={settingOf(question, "q") ?? ""}
          onCommit={(q) => ask(question, { q, who: "", ...NO_PICK, ...NO_ENTRY, ...NO_ITEM })}
        />
        <button type="submit">Find</button>
      </form>
    </search>
  );
}
