import { useState } from "react";
import { pushRoute } from "../route.js";
import { spaced } from "../ui/format.js";
import { adding, linkToQuestion, type Question, ROLE_TESTS } from "./question.js";

export function RoleFilter({ question, roles }: { question: Question; roles: string[] }) {
  const [test, setTest] = useState("contains");
  const [words, setWords] = useState("");
  const needsWords = test === "contains" || test === "head";
  return (
    <form
      className="filter-group"
      onSubmit={(event) => {
        event.preventDefault();
        const role = new FormData(event.currentTarget).get("role");
        pushRoute(
          linkToQuestion(
            adding(question, ["role", `${role}:${test}${needsWords ? `:${words.trim()}` : ""}`]),
          ),
        );
        setWords("");
      }}
    >
      <h3>Roles</h3>
      <div className="halves">
        <select name="role" aria-label="Role to test">
          {roles.map((role) => (
            <option key={role} value={role}>
              {spaced(role)}
            </option>
          ))}
        </select>
        <select aria-label="Test" value={test} onChange={(event) => setTest(event.target.value)}>
          {Object.entries(ROLE_TESTS).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      </div>
      <div className="paired">
        <input
          aria-label="Words of the role"
          placeholder={needsWords ? "Words" : ""}
          required
          pattern=".*\S.*"
          disabled={!needsWords}
          value={words}
          onChange={(event) => setWords(event.target.value)}
        />
        <button type="submit" aria-label="Add the condition">
          Add
        </button>
      </div>
    </form>
  );
}
