import { expect, test, vi } from "vitest";
import { frameChipOf, instanceFilterOf } from "../../web/src/corpus/frames/frame-settings.js";
import { linkToQuestion } from "../../web/src/corpus/question.js";

// The routes need a browser's history.
vi.mock("../../web/src/route.js", () => ({}));

const questionOf = (search: string) => [...new URLSearchParams(search)];
const fields = [
  { name: "year", type: "NUMBER" },
  { name: "zip", type: "TEXT" },
  { name: "open.now", type: "BOOLEAN" },
];

test("an address becomes a filter, with values of their fields' types and without those that do not fit", () => {
  const question = questionOf(
    "frame=Attack&frame=Killing&descendants=yes&negated=no&role=Victim:contains:at 9:30&role=Assailant:unsaid" +
      "&min.year=1,990&max.year=soon&is.zip=01234&is.open.now=false&missing.year=yes&by=year",
  );
  expect(instanceFilterOf(question, { fields })).toEqual({
    frames: ["Attack", "Killing"],
    includeDescendants: true,
    negated: false,
    roles: [
      { roles: ["Victim"], contains: "at 9:30" },
      { roles: ["Assailant"], unsaid: true },
    ],
    metadata: [
      { field: "year", min: 1990 },
      { field: "zip", values: ["01234"] },
      { field: "open.now", values: [false] },
      { field: "year", missing: true },
    ],
  });
});

test("taking the last frame away takes what depends on it, and the page", () => {
  const question = questionOf(
    "frame=Attack&descendants=yes&role=Victim:unsaid&count=Victim&voice=active&after=x",
  );
  const { without } = frameChipOf(question, [], ["frame", "Attack"]);
  expect(linkToQuestion(without)).toBe("#/corpus?voice=active");
});
