import type { Manifest } from "../models/manifest.js";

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
export function sourcesOf(release: string, encoder: string): Manifest["sources"] {
  const unknown = { licence: "See its model card", credit: "Its authors" };
  return [
    frameNetSource(release),
    {
      name: "Universal Dependencies English EWT",
      licence: "CC-BY-SA-4.0",
      credit: "Stanford University and the treebank's contributors",
    },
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
