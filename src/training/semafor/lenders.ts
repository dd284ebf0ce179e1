import { dirname } from "node:path";
import type { Decoders } from "../../decode/index.js";
import { FramespanError } from "../../errors.js";
import { readLexicon } from "../../host/bundle-files.js";
import { modelHostOn } from "../../host/model-host.js";
import { DEFAULT_BUNDLE, openBundle } from "../../host/open-bundle.js";
import { haveSameNumbering, type Inventory } from "../../lexicon/inventory.js";
import { isPropBank } from "../../lexicon/propbank.js";
import type { Bundle } from "../../models/bundle.js";
import { type Guide, propbankGuide } from "../../models/semafor/guides.js";
import type { System } from "../../models/system.js";
import { loadSystem } from "../../models/systems.js";
import { CPU } from "../../runtime/device.js";
import type { TokenSyntax } from "../../text/syntax.js";

export interface LenderOptions {
  framesFrom?: string | undefined;
  propbankGuide?: string | undefined;
}

export type Lenders = Bundle["lenders"] & Record<"syntax" | "targets", Bundle>;

/**
 * Opens the lenders of a new bundle. The shipped bundle lends syntax and targets. It lends frames too, if no
 * other bundle is named and it numbers them as `inventory` does.
 */
export async function openLenders(
  options: LenderOptions,
  out: string,
  inventory: Inventory,
): Promise<Lenders> {
  const hasSameFrames = (theirs: Inventory): boolean => haveSameNumbering(theirs, inventory);
  const open = async (
    flag: string,
    path: string,
    kind: string,
    fits: typeof hasSameFrames,
  ): Promise<Bundle> => {
    const bundle = await openBundle(path);
    const theirs = (await readLexicon(bundle)).inventory;
    if (!fits(theirs))
      throw new FramespanError(
        "INVALID_OPTION",
        `Expected ${flag} to be a bundle ${kind}, but ${path} is of ${theirs.release}.`,
      );
    if (bundle.folder === DEFAULT_BUNDLE || dirname(bundle.folder) === dirname(out)) return bundle;
    throw new FramespanError(
      "INVALID_OPTION",
      `A bundle looks for its lenders beside it. Put ${path} and --out in the same folder.`,
    );
  };
  const shipped = await openBundle();
  const lenders: Lenders = { syntax: shipped, targets: shipped };
  if (options.framesFrom !== undefined)
    lenders.frames = await open(
      "--frames-from",
      options.framesFrom,
      `with the frames of this FrameNet ${inventory.release}`,
      hasSameFrames,
    );
  else if (hasSameFrames((await readLexicon(shipped)).inventory)) lenders.frames = shipped;
  if (options.propbankGuide !== undefined)
    lenders.guide = await open("--propbank-guide", options.propbankGuide, "of PropBank", isPropBank);
  return lenders;
}

/**
 * The PropBank guide for training. Its syntax lender is replaced by one that returns the tree that each
 * sentence already has, which saves parsing it again.
 */
export async function guideOnKnownTrees(bundle: Bundle, decoders: Decoders): Promise<Guide> {
  let syntax: readonly TokenSyntax[] = [];
  const treesOnly = (): never => {
    throw new FramespanError("INVALID_OPTION", `The guide ${bundle.folder} must find its own predicates.`);
  };
  const knownTrees: System = {
    async *read({ length }) {
      yield {
        core: { start: 0, end: length },
        syntax: [...syntax],
        scoreTargets: treesOnly,
        scoreArguments: treesOnly,
      };
    },
  };
  const lexicon = await readLexicon(bundle);
  const lender = bundle.lenders.syntax;
  const system = await loadSystem(
    { bundle, lexicon, decoders },
    modelHostOn(CPU),
    new Map(lender && [[lender.id, { system: knownTrees, lexicon: await readLexicon(lender) }]]),
  );
  const guide = propbankGuide(system, lexicon);
  return (sentence, targets) => {
    syntax = sentence.features.tree.syntax;
    return guide(sentence, targets);
  };
}
