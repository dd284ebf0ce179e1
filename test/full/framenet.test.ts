import { expect, test } from "vitest";
import { readInventory } from "../../src/corpora/framenet/read-inventory.js";
import { withRelease } from "../../src/corpora/framenet/release.js";
import { readSplit } from "../../src/corpora/framenet/splits.js";
import { readTreebank } from "../../src/corpora/treebank.js";
import { readTrainingCorpora } from "../../src/training/encoder-crf/corpora.js";
import { corpus } from "./data.js";

test.each([
  {
    folder: "framenet_v17",
    inventory: { frames: 1221, roles: 11_428, documents: 107 },
    train: { sentences: 7340, annotated: 3425, frames: 19_904, spans: 34_815 },
    dev: { sentences: 387, annotated: 328, frames: 2309, spans: 4031 },
    test: { sentences: 2420, annotated: 1354, frames: 6728, spans: 11_343 },
  },
  {
    folder: "framenet_v15",
    inventory: { frames: 1019, documents: 78 },
    train: { sentences: 2780, frames: 15_019 },
    dev: { sentences: 746, frames: 4463 },
    test: { sentences: 2420, annotated: 982, frames: 4458, spans: 7210 },
  },
])("$folder has the published counts, and no held-out sentence reaches training", (expected) =>
  withRelease(corpus(expected.folder), async (release) => {
    const { frames } = (await readInventory(release)).inventory;
    expect({
      frames: frames.length,
      roles: frames.flatMap(({ roles }) => roles).length,
      documents: release.list("fulltext").length,
    }).toMatchObject(expected.inventory);

    const heldOut = [];
    for (const split of ["train", "dev", "test"] as const) {
      const sentences = await readSplit(release, split);
      const instances = sentences.flatMap((sentence) => sentence.frames);
      expect({
        sentences: sentences.length,
        annotated: sentences.filter((sentence) => sentence.frames.length > 0).length,
        frames: instances.length,
        spans: instances.flatMap((instance) => instance.arguments).flatMap(({ spans }) => spans).length,
      }).toMatchObject(expected[split]);
      if (split !== "train") heldOut.push(...sentences);
    }

    const corpora = await readTrainingCorpora(release, { treebank: corpus("ud-ewt") });
    const { fullText, exemplars, definitionExamples, treebank } = corpora;
    expect(exemplars.length).toBeGreaterThan(130_000);
    expect(exemplars.filter(({ id }) => Number(id) % 50 < 2)).toEqual([]);
    const letters = (text: string) => text.replace(/[\W_]/g, "").toUpperCase();
    const barred = new Set(heldOut.flatMap(({ id, text }) => [`#${id}`, letters(text)]));
    const learnt = [
      ...fullText,
      ...exemplars,
      ...definitionExamples,
      ...treebank.map(({ words }) => ({ id: "", text: words.join("") })),
    ];
    expect(learnt.filter(({ id, text }) => barred.has(`#${id}`) || barred.has(letters(text)))).toEqual([]);
    // Each of these is several test sentences in a row.
    expect(exemplars.filter(({ id }) => ["4099931", "4099932", "4099937"].includes(id))).toEqual([]);
  }),
);

test("the treebank has the published counts", async () => {
  const splits = await Promise.all(
    (["train", "dev", "test"] as const).map((split) => readTreebank(corpus("ud-ewt"), split)),
  );
  expect(splits.map((sentences) => [sentences.length, sentences.flat().length])).toEqual([
    [12_544, 204_577],
    [2001, 25_147],
    [2077, 25_094],
  ]);
});
