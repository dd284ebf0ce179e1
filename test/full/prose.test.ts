import { expect, onTestFinished, test } from "vitest";
import { Prose } from "../../src/corpora/framenet/prose.js";
import { corpus } from "./data.js";

test("FrameNet 1.7's prose has no markup left, and its examples have their spans", async () => {
  const prose = await Prose.open(corpus("framenet_v17"));
  onTestFinished(() => prose.close());
  const frames = [...prose.frames.values()];
  const roles = frames.flatMap((frame) => [...frame.roles.values()]);
  expect([frames.length, roles.length]).toEqual([1221, 11_428]);
  const definitions = [...frames, ...roles, ...frames.flatMap((frame) => [...frame.units.values()])];
  expect(definitions.filter(({ definition }) => /[<>]|&\w+;|^(COD|FN):/.test(definition))).toEqual([]);

  const buy = await prose.examplesOf(prose.frames.get("Commerce_buy")!.units.get("buy.v")!);
  expect(buy).toHaveLength(99);
  for (const { text, target } of buy)
    expect(text.slice(target[0]!.start, target[0]!.end)).toMatch(/^b(uy|ought)/i);

  const marked = roles
    .flatMap(({ examples }) => examples)
    .flatMap(({ text, target, arguments: all }) =>
      [...target, ...all.flatMap(({ spans }) => spans)].map(({ start, end }) => text.slice(start, end)),
    );
  expect(marked.length).toBeGreaterThan(10_000);
  expect(marked.filter((words) => words === "" || words !== words.trim() || /^[CDI]NI$/.test(words))).toEqual(
    [],
  );
});
