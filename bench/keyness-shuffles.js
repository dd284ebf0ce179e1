// Checks that `keyness` finds nothing where there is nothing: it deals the values of a field into two groups at random,
// and counts the deals in which some item has q < 0.05. About one in twenty should.
//   node bench/keyness-shuffles.js --store DIR --corpus NAME [--field year] [--of FRAME,LEMMA] [--shuffles 20]
import { parseArgs } from "node:util";
import { Random } from "../dist/random.js";
import { Store } from "../dist/store/index.js";

const { values } = parseArgs({
  options: {
    store: { type: "string", default: "store" },
    corpus: { type: "string", default: "speeches" },
    field: { type: "string", default: "year" },
    of: { type: "string", default: "FRAME" },
    shuffles: { type: "string", default: "20" },
  },
});
const { field } = values;
const store = await Store.open(values.store);
const corpus = await store.corpus(values.corpus);
const all = (await corpus.fieldValues(field, 2000)).map(({ value }) => value);
for (const of of /** @type {"FRAME"[]} */ (values.of.split(","))) {
  const random = new Random(1);
  const found = [];
  for (let shuffle = 0; shuffle < Number(values.shuffles); shuffle++) {
    const dealt = all
      .map((value) => ({ value, draw: random.next() }))
      .sort((left, right) => left.draw - right.draw);
    const a = dealt.slice(0, all.length / 2).map(({ value }) => value);
    const { edges } = await corpus.keyness({ of, field, a, unit: field, first: 1 });
    found.push(edges[0]?.node.q ?? 1);
  }
  const lowest = found.map((q) => q.toFixed(2)).join(" ");
  console.log(
    `${of}: ${found.filter((q) => q < 0.05).length} of ${found.length} shuffles. Lowest q of each: ${lowest}`,
  );
}
store.close();
