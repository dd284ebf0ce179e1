import { useId } from "react";
import { pushRoute } from "../route.js";
import { spaced } from "../ui/format.js";
import { adding, linkToQuestion, type Question } from "./question.js";

export function FramePicker({ question, frames }: { question: Question; frames: string[] }) {
  const list = useId();
  const add = (input: HTMLInputElement) => {
    const typed = spaced(input.value).trim().toLowerCase();
    const frame = frames.find((name) => spaced(name).toLowerCase() === typed);
    if (!frame) {
      input.setCustomValidity("No frame has this name. The lexicon can find frames by their words.");
      input.reportValidity();
      return;
    }
    input.value = "";
    pushRoute(linkToQuestion(adding(question, ["frame", frame])));
  };
  return (
    <form
      className="paired"
      onSubmit={(event) => {
        event.preventDefault();
        add(event.currentTarget.querySelector("input")!);
      }}
    >
      <input
        list={list}
        aria-label="Frame to add"
        placeholder="Such as Attack"
        autoComplete="off"
        onChange={(event) => event.target.setCustomValidity("")}
      />
      <button type="submit" aria-label="Add the frame">
        Add
      </button>
      <datalist id={list}>
        {frames.map((name) => (
          <option key={name} value={spaced(name)} />
        ))}
      </datalist>
    </form>
  );
}
