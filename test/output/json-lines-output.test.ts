import { expect, test } from "vitest";
import { jsonLinesOutput } from "../../src/output/json-lines.js";
import { joinParts, untilFailure } from "../../src/parser/parts.js";
import { collect, jsonLines } from "../support/cli.js";

const sentence = (start: number) => ({ start, end: start + 1, text: "a", tokens: [], frames: [] });
const [first, second] = ["1", "2"].map((id) => ({ id, text: "🎉 a a", metadata: { start: 3 }, model: "m" }));
const error = { code: "WORKER_FAILED", message: "A worker process stopped." } as const;

async function* parts() {
  yield { record: first!, sentences: [sentence(3)], opens: true, closes: false };
  yield { record: first!, id: "1", error };
  yield { record: first!, sentences: [sentence(5)], opens: false, closes: true };
  yield { record: second!, sentences: [sentence(3)], opens: true, closes: false };
  yield { record: second!, sentences: [sentence(5)], opens: false, closes: true };
}

test("a record that fails part-way is one error, and the next is whole", async () => {
  expect(await collect(joinParts(untilFailure(parts())))).toEqual([
    { id: "1", error },
    { ...second, sentences: [sentence(3), sentence(5)] },
  ]);
});

test("its line stays JSON, and code points change the offsets of sentences only", async () => {
  const output = jsonLinesOutput("codepoints");
  expect(
    jsonLines((await collect(untilFailure(parts()))).flatMap((part) => [...output.write(part)]).join("")),
  ).toEqual([
    { ...first, sentences: [sentence(2)], error },
    { ...second, sentences: [sentence(2), sentence(4)] },
  ]);
});
