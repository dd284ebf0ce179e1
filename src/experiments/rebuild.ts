import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readInventory } from "../corpora/framenet/read-inventory.js";
import { withRelease } from "../corpora/framenet/release.js";
import { readSplit } from "../corpora/framenet/splits.js";
import { readPropBank } from "../corpora/propbank/splits.js";
import { FramespanError } from "../errors.js";
import { Lexicon } from "../lexicon/lexicon.js";
import { kshirsagar2015 } from "./kshirsagar-2015.js";
import { withTables } from "./markdown.js";
import { yangMitchell2017 } from "./yang-mitchell-2017.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PAGE = join(ROOT, "docs", "papers.md");

/** Scores the predictions in `experiments/`. Gives what the papers' page and its figures should hold, by path. */
export async function rebuild(framenet: string, propbank: string): Promise<Map<string, string>> {
  const { gold, lexicon } = await withRelease(framenet, async (release) => {
    if (release.version !== "1.5")
      throw new FramespanError(
        "INVALID_OPTION",
        `The papers use FrameNet 1.5, but ${framenet} is ${release.version}.`,
      );
    return {
      gold: await readSplit(release, "test"),
      lexicon: new Lexicon((await readInventory(release)).inventory),
    };
  });
  const folderOf = (paper: string): string => join(ROOT, "experiments", paper);
  const papers = [
    await kshirsagar2015(folderOf("kshirsagar-2015"), gold, lexicon),
    await yangMitchell2017(
      folderOf("yang-mitchell-2017"),
      gold,
      lexicon,
      await readPropBank(propbank, "test"),
    ),
  ];
  return new Map([
    [PAGE, papers.reduce((page, { tables }) => withTables(page, tables), await readFile(PAGE, "utf8"))],
    ...papers.flatMap(({ figures }) =>
      Object.entries(figures).map(([name, svg]) => [join(ROOT, "docs", `${name}.svg`), svg] as const),
    ),
  ]);
}
