import { readFactuality } from "../../corpora/factuality.js";
import { withRelease } from "../../corpora/framenet/release.js";
import { readHeldOutExemplars } from "../../corpora/framenet/splits.js";
import { readGap } from "../../corpora/mentions/gap.js";
import { readGum } from "../../corpora/mentions/gum.js";
import { readConllu, treebankFile } from "../../corpora/treebank.js";
import { FramespanError } from "../../errors.js";
import { scoreCoreference } from "../../evaluate/coreference.js";
import { scoreExemplars } from "../../evaluate/exemplars.js";
import { scoreFactuality } from "../../evaluate/factuality.js";
import { formatRates, formatShares } from "../../evaluate/format-report.js";
import { scoreGap } from "../../evaluate/gap.js";
import { scoreMentions } from "../../evaluate/mentions.js";
import { parseRawDocuments } from "../../evaluate/raw-documents.js";
import { measureCoverage } from "../../evaluate/verb-coverage.js";
import { withParser } from "../options.js";
import type { EvalFlags } from "./flags.js";
import { print } from "./print.js";

export async function evaluateFactuality(folder: string, flags: EvalFlags): Promise<void> {
  const { treebank, split } = flags;
  if (treebank === undefined)
    throw new FramespanError("INVALID_OPTION", "--factuality needs --treebank too, which has its sentences.");
  const sentences = await readConllu(await treebankFile(treebank, split));
  const judgements = await readFactuality(folder, split);
  await withParser(flags, async (parser) => {
    const report = await scoreFactuality(parser, sentences, judgements);
    const table = formatShares({ "Whether it happened": report.accuracy, "Always yes": report.alwaysYes });
    await print(flags, { gold: `${folder} ${split}`, model: parser.model }, report, table);
  });
}

export async function evaluateOnGum(folder: string, flags: EvalFlags): Promise<void> {
  const documents = await readGum(folder, flags.split);
  await withParser(flags, async (parser) => {
    const mentions = await scoreMentions(parser, documents.flat());
    const raw = await parseRawDocuments(parser, documents);
    const [coverage, coreference] = [measureCoverage(raw), scoreCoreference(raw)];
    const tables = [
      formatRates({
        Mentions: mentions.mentions,
        "Mentions with their type": mentions.typedMentions,
        "Pronouns linked": coreference.pronouns,
        "Types of entities": coreference.types,
        MUC: coreference.muc,
        "B-cubed": coreference.bCubed,
        "CEAF-e": coreference.ceaf,
      }),
      formatShares({
        "CoNLL F1": coreference.conllF1,
        "Calibration error, links": coreference.calibrationError,
        "Verbs with a frame": coverage.withFrame,
        "Verbs with any answer": coverage.withAnswer,
        "With subject and object": coverage.withSubjectAndObject,
        "Lemmas of verbs": coverage.verbLemmas,
        "Lemmas of plural nouns": coverage.pluralLemmas,
      }),
    ];
    const about = { gold: `${folder} ${flags.split}`, model: parser.model };
    await print(flags, about, { ...mentions, coreference, coverage }, tables.join("\n"));
  });
}

export async function evaluateOnGap(folder: string, flags: EvalFlags): Promise<void> {
  const examples = await readGap(folder, flags.split);
  await withParser(flags, async (parser) => {
    const names = await scoreGap(parser, examples);
    await print(
      flags,
      { gold: `${folder} ${flags.split}`, model: parser.model },
      { names },
      formatRates({ GAP: names }),
    );
  });
}

export async function evaluateExemplars(flags: EvalFlags): Promise<void> {
  const { framenet, split } = flags;
  if (framenet === undefined) throw new FramespanError("INVALID_OPTION", "--exemplars needs --framenet too.");
  const exemplars = await withRelease(framenet, (release) => readHeldOutExemplars(release, split));
  await withParser(flags, async (parser) => {
    const report = await scoreExemplars(parser, exemplars);
    const table = formatShares({ "The word is found": report.found, "With its frame": report.withFrame });
    await print(flags, { gold: `${framenet} ${split} exemplars`, model: parser.model }, report, table);
  });
}
