import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { HeldOut } from "../../corpora/held-out.js";
import type { MentionDocument } from "../../corpora/mentions/document.js";
import { readGum } from "../../corpora/mentions/gum.js";
import { readLitBank } from "../../corpora/mentions/litbank.js";
import { fitCalibration } from "../../evaluate/calibration.js";
import type { Parser } from "../../host/parser.js";
import { LINKER_FILE } from "../../models/manifest.js";
import { MENTION_VECTOR_SCALE } from "../../models/system.js";
import { Linker, type StoredLinker } from "../../references/linker.js";
import { runTrainer } from "../python.js";
import { analyseDocument, LinkExamples, linkVerdicts } from "./linker-examples.js";

const EXAMPLES_FILE = "link-examples.json";

/** The documents that a linker is fitted and calibrated on. */
export interface LinkerCorpora {
  gum: MentionDocument[];
  litbank: MentionDocument[];
  dev: MentionDocument[];
}

export async function readLinkerCorpora(gum: string, litbank: string | undefined): Promise<LinkerCorpora> {
  const dev = await readGum(gum, "dev");
  const heldOut = new HeldOut(
    [...dev, ...(await readGum(gum, "test"))].flat().map(({ words }) => words.join(" ")),
  );
  const kept = (document: MentionDocument): MentionDocument =>
    document.filter(({ words }) => !heldOut.has(words.join(" ")));
  return {
    gum: (await readGum(gum, "train")).map(kept),
    litbank: (litbank ? await readLitBank(litbank, "train") : []).map(kept),
    dev,
  };
}

/** Fits a linker on the mention vectors of a parser's network, calibrates it on dev, and writes it into `bundle`. */
export async function fitLinker(
  parser: Pick<Parser, "analyse">,
  { gum, litbank, dev }: LinkerCorpora,
  { python, run, bundle }: { python: string; run: string; bundle: string },
): Promise<void> {
  const collected = new LinkExamples();
  for (const document of gum) collected.add(await analyseDocument(parser, document), true);
  for (const document of litbank) collected.add(await analyseDocument(parser, document), false);
  const { vectors, examples } = collected;
  await writeFile(
    join(run, EXAMPLES_FILE),
    JSON.stringify({ scale: MENTION_VECTOR_SCALE, vectors, examples }),
  );
  await runTrainer(python, ["fit-linker", run]);

  const stored: StoredLinker = {
    ...JSON.parse(await readFile(join(run, LINKER_FILE), "utf8")),
    calibration: {},
  };
  const linker = new Linker(stored);
  const verdicts: ReturnType<typeof linkVerdicts> = [];
  for (const document of dev) verdicts.push(...linkVerdicts(await analyseDocument(parser, document), linker));
  const calibration = Object.fromEntries(
    [...new Set(verdicts.map(({ kind }) => kind))]
      .sort()
      .map((kind) => [kind, fitCalibration(verdicts.filter((verdict) => verdict.kind === kind))]),
  );
  await writeFile(join(bundle, LINKER_FILE), `${JSON.stringify({ ...stored, calibration })}\n`);
}
