import { expect, test } from "vitest";
import { type Field, filterOf, linkToQuestion, removing } from "../../web/src/corpus/question.js";

const questionOf = (search: string) => [...new URLSearchParams(search)];
const fields = [
  { name: "year", type: "NUMBER" },
  { name: "zip", type: "TEXT" },
  { name: "open.now", type: "BOOLEAN" },
] as Field[];

test("an address becomes a filter, with values of their fields' types", () => {
  const question = questionOf(
    "frame=Attack&frame=Killing&descendants=yes&negated=no&role=Victim:contains:at 9:30&role=Assailant:unsaid" +
      "&min.year=1990&max.year=soon&is.zip=01234&is.open.now=false&missing.year=yes&by=year",
  );
  expect(filterOf(question, fields)).toEqual({
    frames: ["Attack", "Killing"],
    includeDescendants: true,
    negated: false,
    roles: [
      { roles: ["Victim"], contains: "at 9:30" },
      { roles: ["Assailant"], unsaid: true },
    ],
    metadata: [
      { field: "year", min: 1990 },
      { field: "year", max: "soon" },
      { field: "zip", values: ["01234"] },
      { field: "open.now", values: [false] },
      { field: "year", missing: true },
    ],
  });
});

test("taking a frame away takes what depends on it, and the page", () => {
  const question = questionOf(
    "frame=Attack&descendants=yes&role=Victim:unsaid&count=Victim&voice=active&after=x",
  );
  expect(linkToQuestion(removing(question, ["frame", "Attack"]))).toBe("#/corpus?voice=active");
});
