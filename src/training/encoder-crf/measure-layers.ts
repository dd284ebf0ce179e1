import { readFactuality } from "../../corpora/factuality.js";
import { readGum } from "../../corpora/mentions/gum.js";
import { readPropBank } from "../../corpora/propbank/splits.js";
import { readConllu, treebankFile } from "../../corpora/treebank.js";
import { fitCalibration } from "../../evaluate/calibration.js";
import { scoreCoreference } from "../../evaluate/coreference.js";
import { scoreFactuality } from "../../evaluate/factuality.js";
import { scoreMentions } from "../../evaluate/mentions.js";
import { scorePredicates } from "../../evaluate/predicates.js";
import { parseRawDocuments } from "../../evaluate/raw-documents.js";
import type { Parser } from "../../host/parser.js";
import type { Calibration } from "../../models/calibration.js";
import { percent } from "../measure-on-dev.js";
import type { CorpusFolders } from "./corpora.js";

/** As `measureOnDev`, for the optional layers whose corpora a run has. */
export async function measureLayers(
  parser: Parser,
  { treebank, propbank, factuality, gum }: CorpusFolders,
): Promise<{ scores: Record<string, number>; calibration: Partial<Calibration> }> {
  const scores: Record<string, number> = {};
  const calibration: Partial<Calibration> = {};
  if (propbank) {
    const { verbs, nouns, verdicts } = await scorePredicates(parser, await readPropBank(propbank, "dev"));
    scores.verbArgumentF1 = percent(verbs.arguments.f1);
    scores.verbRolesetAccuracy = percent(verbs.rolesetAccuracy);
    scores.nounArgumentF1 = percent(nouns.arguments.f1);
    calibration.predicates = fitCalibration(verdicts.predicates);
    calibration.predicateArguments = fitCalibration(verdicts.arguments);
  }
  if (factuality) {
    const sentences = await readConllu(await treebankFile(treebank, "dev"));
    const { accuracy } = await scoreFactuality(parser, sentences, await readFactuality(factuality, "dev"));
    scores.happenedAccuracy = percent(accuracy);
  }
  if (gum) {
    const documents = await readGum(gum, "dev");
    const { mentions, typedMentions } = await scoreMentions(parser, documents.flat());
    const { pronouns, conllF1 } = scoreCoreference(await parseRawDocuments(parser, documents));
    scores.pronounF1 = percent(pronouns.f1);
    scores.conllF1 = percent(conllF1);
    scores.mentionF1 = percent(mentions.f1);
    scores.typedMentionF1 = percent(typedMentions.f1);
  }
  return { scores, calibration };
}
