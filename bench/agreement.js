/** @typedef {import("../dist/index.js").Document} Document */

/**
 * What a Document has found, as a list of strings for each layer. Confidences are left out.
 * @param {Document} document
 */
function findingsOf({ sentences, entities }) {
  const frames = sentences.flatMap((sentence) => sentence.frames);
  const predicates = sentences.flatMap((sentence) => sentence.predicates);
  /** @param {(typeof frames | typeof predicates)[number]} item */
  const nameOf = (item) => JSON.stringify([item.target, "frame" in item ? item.frame : item.roleset]);
  /** @param {typeof frames | typeof predicates} items */
  const argumentsOf = (items) =>
    items.flatMap((item) =>
      item.arguments.map(({ role, spans }) => JSON.stringify([nameOf(item), role, spans])),
    );
  return {
    frames: frames.map(nameOf),
    arguments: argumentsOf(frames),
    predicates: predicates.map(nameOf),
    predicateArguments: argumentsOf(predicates),
    mentions: entities.flatMap(({ name, mentions }) =>
      mentions.map(({ start, end }) => `${name} ${start} ${end}`),
    ),
  };
}

/**
 * For each layer, how much the reference found, how much of that the others found too, and how much more they found.
 * @param {Document[]} reference
 * @param {Document[]} others The parses of the same texts, in the same order.
 */
export function agreementOf(reference, others) {
  /** @type {Record<string, {total: number, shared: number, extra: number}>} */
  const layers = {};
  for (const [index, document] of reference.entries()) {
    /** @type {Record<string, string[]>} */
    const found = findingsOf(/** @type {Document} */ (others[index]));
    for (const [name, expected] of Object.entries(findingsOf(document))) {
      const own = found[name] ?? [];
      layers[name] ??= { total: 0, shared: 0, extra: 0 };
      layers[name].total += expected.length;
      layers[name].shared += expected.filter((item) => own.includes(item)).length;
      layers[name].extra += own.filter((item) => !expected.includes(item)).length;
    }
  }
  return layers;
}
