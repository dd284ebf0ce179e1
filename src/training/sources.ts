import type { Manifest } from "../models/manifest.js";
import type { CorpusFolders } from "./encoder-crf/corpora.js";

const OPTIONAL_CORPORA: [keyof CorpusFolders, Manifest["sources"][number]][] = [
  [
    "propbank",
    {
      name: "PropBank: its labels of EWT, and its frame files",
      licence: "CC-BY-SA-4.0",
      credit: "The PropBank project, University of Colorado Boulder, and its annotators",
    },
  ],
  [
    "factuality",
    {
      name: "Universal Decompositional Semantics: It Happened",
      licence: "CC-BY-SA-4.0",
      credit: "White et al. 2016; Rudinger, White and Van Durme 2018; and their crowd workers",
    },
  ],
  [
    "gum",
    {
      name: "GUM, the Georgetown University Multilayer corpus",
      licence: "CC-BY-4.0 (labels); CC-BY and CC-BY-SA (texts)",
      credit: "Amir Zeldes and the corpus's annotators",
    },
  ],
  [
    "litbank",
    { name: "LitBank", licence: "CC-BY-4.0", credit: "David Bamman, Olivia Lewke and Anya Mansoor" },
  ],
];

const KNOWN_ENCODERS = new Map([
  ["intfloat/e5-small-v2", { licence: "MIT", credit: "Liang Wang and colleagues, Microsoft" }],
  [
    "sentence-transformers/all-MiniLM-L12-v2",
    { licence: "Apache-2.0", credit: "The Sentence Transformers project" },
  ],
]);

/**
 * The licence of weights trained on a FrameNet release. With 1.7 it is the treebank's share-alike licence,
 * and 1.5 allows no commercial use.
 */
export function licenceOf(release: string): string {
  return release === "1.7" ? "CC-BY-SA-4.0" : "non-commercial use only";
}

export function frameNetSource(release: string): Manifest["sources"][number] {
  return {
    name: `FrameNet ${release}`,
    licence: release === "1.7" ? "CC-BY-3.0" : "Non-commercial use only",
    credit: "The Berkeley FrameNet project, International Computer Science Institute",
  };
}

/** What the weights are made from. */
export function sourcesOf(
  release: string,
  encoder: string,
  folders: Partial<CorpusFolders> = {},
): Manifest["sources"] {
  const unknown = { licence: "See its model card", credit: "Its authors" };
  return [
    frameNetSource(release),
    {
      name: "Universal Dependencies English EWT",
      licence: "CC-BY-SA-4.0",
      credit: "Stanford University and the treebank's contributors",
    },
    ...OPTIONAL_CORPORA.flatMap(([folder, source]) => (folders[folder] ? source : [])),
    { name: encoder, ...(KNOWN_ENCODERS.get(encoder) ?? unknown) },
  ];
}

/** The sources of a bundle that starts from another's weights: that bundle's sources, and then its own. */
export function withInherited(
  own: Manifest["sources"],
  inherited: Manifest["sources"] = [],
): Manifest["sources"] {
  return [...inherited, ...own.filter(({ name }) => !inherited.some((source) => source.name === name))];
}
