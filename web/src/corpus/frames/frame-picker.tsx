import { useId, useMemo } from "react";
import { FrameNamesQuery } from "../../api/queries.generated.js";
import { useQuery } from "../../api/use-query.js";
import { Failed } from "../../ui/failed.js";
import { spaced } from "../../ui/format.js";
import { Entry } from "../parts/entry.js";
import { adding, ask } from "../question.js";
import { useSelection } from "../selection.js";

const lettersOf = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export function FramePicker() {
  const { question } = useSelection();
  const { data, failure, retry } = useQuery(FrameNamesQuery, {});
  const frames = data?.frames.nodes;
  const list = useId();
  const options = useMemo(
    () => frames?.map(({ name }) => <option key={name} value={spaced(name)} />),
    [frames],
  );
  const named = (typed: string) => frames?.find(({ name }) => lettersOf(name) === lettersOf(typed))?.name;
  const problemOf = (typed: string) => {
    if (!frames) return "The names of the frames have not come from the server yet.";
    return named(typed) ? undefined : "No frame has this name. Search finds the frames of a word.";
  };
  if (failure) return <Failed failure={failure} onRetry={retry} />;
  return (
    <div className="paired">
      <Entry
        label="Frame to add"
        placeholder="Such as Attack"
        value=""
        {...{ list, problemOf }}
        onCommit={(typed) => typed && ask(adding(question, ["frame", named(typed)!]))}
      />
      {/* The box takes effect before any click, so the button only offers a place for one. */}
      <button type="button" aria-label="Add the frame">
        Add
      </button>
      <datalist id={list}>{options}</datalist>
    </div>
  );
}
