// Writes a tiny FrameNet release, treebank and PropBank, of sentences made up here.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const FRAMES = {
  Getting: { roles: ["Recipient", "Theme"], units: ["get.v"] },
  Commerce_buy: { roles: ["Buyer", "Goods", "Time"], units: ["buy.v", "pick up.v"] },
  Commerce_sell: { roles: ["Seller", "Goods", "Time"], units: ["sell.v"] },
};

/** Reads `[Buyer Mia] {bought} [Goods a bike] .` as FrameNet's text, and its labels with inclusive ends. */
export function sentenceXml(id: number, marked: string, attributes = "", extraLayers = ""): string {
  const layers = { FE: "", Target: "" };
  let removed = 0;
  const text = marked.replace(/\[(\w+) (.*?)\]|\{(.*?)\}/g, (match, role, filler, target, at) => {
    const words = filler ?? target;
    const start = at - removed;
    layers[role ? "FE" : "Target"] +=
      `<label name="${role ?? "Target"}" start="${start}" end="${start + words.length - 1}"/>`;
    removed += match.length - words.length;
    return words;
  });
  const set = `<annotationSet ${attributes}><layer rank="1" name="Target">${layers.Target}</layer><layer rank="1" name="FE">${layers.FE}</layer>${extraLayers}</annotationSet>`;
  return `<sentence ID="${id}"><text>${text}</text><annotationSet status="UNANN"/>${layers.Target && set}</sentence>`;
}

export const BUY = 'frameName="Commerce_buy" luName="buy.v"';
const SELL = 'frameName="Commerce_sell" luName="sell.v"';

export function documentXml(...sentences: string[]): string {
  return `<fullTextAnnotation>${sentences.join("\n")}</fullTextAnnotation>`;
}

export function unitXml(...sentences: string[]): string {
  return `<lexUnit name="buy.v" frame="Commerce_buy"><subCorpus>${sentences.join("\n")}</subCorpus></lexUnit>`;
}

function frameXml(
  name: string,
  { roles, units }: { roles: string[]; units: string[] },
  number: number,
): string {
  const role = (role: string) =>
    `<FE name="${role}" coreType="${role === "Time" ? "Peripheral" : "Core"}"><definition>&lt;def-root&gt;The &lt;fen&gt;${role}&lt;/fen&gt;.&lt;ex&gt;An example.&lt;/ex&gt;&lt;/def-root&gt;</definition></FE>`;
  const unit = (unit: string, place: number) => {
    const lexemes = unit
      .slice(0, -2)
      .split(" ")
      .map(
        (word, order) =>
          `<lexeme order="${order + 1}" POS="${order ? "ADV" : "V"}" name="${word}" breakBefore="${order > 0}"/>`,
      );
    return `<lexUnit name="${unit}" ID="${10 * number + place}">${lexemes.join("")}</lexUnit>`;
  };
  return `<frame name="${name}"><definition>About ${name}.</definition>${roles.map(role).join("")}${units.map(unit).join("")}</frame>`;
}

const PEOPLE = ["mia", "tom", "sara", "omar"];
const GOODS = ["bike", "horse", "lamp", "boat"];
const DEALS = PEOPLE.flatMap((person, first) =>
  GOODS.flatMap((goods, second) =>
    ["bought", "sold"].flatMap((verb) =>
      ["", "today"].map((time) => ({ person, goods, verb, time, isDev: first === second })),
    ),
  ),
);

export const VOCABULARY = [
  "[PAD]",
  "[UNK]",
  "[CLS]",
  "[SEP]",
  "[MASK]",
  ".",
  "a",
  "bought",
  "sold",
  "today",
  ...PEOPLE,
  ...GOODS,
];

function deals(isDev: boolean): string {
  const sentences = DEALS.map(({ person, goods, verb, time }, id) =>
    sentenceXml(
      id,
      `${time && `[Time ${time}] `}[${verb === "sold" ? "Seller" : "Buyer"} ${person}] {${verb}} [Goods a ${goods}] .`,
      verb === "sold" ? SELL : BUY,
    ),
  );
  return documentXml(...sentences.filter((_, id) => DEALS[id]!.isDev === isDev));
}

/** With `entities`, the MISC column marks mentions as GUM does. */
function trees(isDev: boolean, entities = false): string {
  const blocks = DEALS.filter((deal) => deal.isDev === isDev).map(({ person, goods, verb, time }, id) => {
    const root = time ? 3 : 2;
    const rows = [
      ...(time ? [[time, time, "NOUN", root, "obl:unmarked", "(t-time)"]] : []),
      [person, person, "PROPN", root, "nsubj", `(${person}-person)`],
      [verb, verb === "sold" ? "sell" : "buy", "VERB", 0, "root"],
      ["a", "a", "DET", root + 2, "det", `(${id}-object`],
      [goods, goods, "NOUN", root, "obj", `${id})`],
      [".", ".", "PUNCT", root, "punct"],
    ];
    const lines = rows.map(([form, lemma, tag, head, relation, entity], place) => {
      const misc = entities && entity ? `Entity=${entity}` : "_";
      return `${[place + 1, form, lemma, tag, "_", "_", head, relation, "_", misc].join("\t")}\n`;
    });
    return `# sent_id = deal-${id}\n${lines.join("")}`;
  });
  return blocks.join("\n");
}

/** In this language, what is sold has happened and what is bought has not. */
function judgements(isDev: boolean): string {
  const rows = DEALS.filter((deal) => deal.isDev === isDev).map(
    ({ verb, time }, id) => `deal-${id}\t${time ? 3 : 2}\t${verb}\t${verb === "sold" ? "1,1" : "0,0"}\t4,4\n`,
  );
  return `sent_id\tword_id\tword\thappened\tconfidence\n${rows.join("")}`;
}

export function rolesetXml(lemma: string, roles: string[], more = "", frame = ""): string {
  const listed = roles.map((description, number) => `<role descr="${description}" f="PPT" n="${number}"/>`);
  return `<frameset><predicate><roleset id="${lemma}.01" name="to ${lemma}">
    <aliases><alias framenet="${frame}" pos="v">${lemma}</alias></aliases><roles>${listed.join("")}</roles>${more}
    </roleset></predicate></frameset>`;
}

function propositions(isDev: boolean): string {
  const blocks = DEALS.filter((deal) => deal.isDev === isDev).map(({ person, goods, verb, time }) => {
    const lemma = verb === "sold" ? "sell" : "buy";
    return `${time && `${time} NN - - (ARGM-TMP*)\n`}${person} NNP - - (ARG0*)\n${verb} VBD 01 ${lemma} (V*)\na DT - - (ARG1*\n${goods} NN - - *)\n. . - - *\n`;
  });
  return blocks.join("\n");
}

export const PROPBANK_FILES = { "train.conll": propositions(false), "dev.conll": propositions(true) };

export const RELEASE_FILES: Record<string, string> = {
  "README.txt": "Welcome to Release 1.7",
  "frRelation.xml": `<frameRelations><frameRelationType name="Inheritance"><frameRelation superFrameName="Getting" subFrameName="Commerce_buy">
    <FERelation superFEName="Recipient" subFEName="Buyer"/><FERelation superFEName="Theme" subFEName="Goods"/></frameRelation></frameRelationType></frameRelations>`,
  ...Object.fromEntries(
    Object.entries(FRAMES).map(([name, frame], number) => [
      `frame/${name}.xml`,
      frameXml(name, frame, number),
    ]),
  ),
  "fulltext/Deals.xml": deals(false),
  "fulltext/KBEval__MIT.xml": deals(true),
  "lu/lu10.xml": unitXml(sentenceXml(902, "[Buyer tom] {bought} [Goods a boat] [Time today] .")),
};

export const TREEBANK_FILES = {
  "tiny-train.conllu": trees(false),
  "tiny-dev.conllu": trees(true),
  "tiny-test.conllu": trees(true),
};

/** The corpora of the default model's optional layers, by the flag that names each. */
export const LAYER_FILES: Record<string, Record<string, string>> = {
  propbank: { ...PROPBANK_FILES, "test.conll": propositions(true) },
  rolesets: {
    "buy.xml": rolesetXml("buy", ["buyer", "thing bought"]),
    "sell.xml": rolesetXml("sell", ["seller", "thing sold", "buyer"]),
  },
  factuality: { "train.tsv": judgements(false), "dev.tsv": judgements(true), "test.tsv": judgements(true) },
  gum: {
    "train/a.conllu": trees(false, true),
    "dev/b.conllu": trees(true, true),
    "test/c.conllu": trees(true, true),
  },
};

export function writeFiles(folder: string, files: Record<string, string | Buffer>): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
