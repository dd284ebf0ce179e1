import MarkdownIt from "markdown-it";
import { parseDocument } from "yaml";
import { findField } from "../../fields/options.js";
import { checkCount } from "../isolated/check-count.js";
import { blocksOf, headlineOf, UNREAD } from "./html-blocks.js";
import { elementsIn, MAX_ELEMENTS, parseHtml } from "./html-tree.js";
import { type Properties, propertiesOf, type ReadableDocument, textOfBlocks } from "./readable-document.js";

/** YAML, or Hugo's TOML, whose first line is a key. Three hyphens before anything else are a rule. */
const FRONT_MATTER =
  /^(?:---|\+\+\+)[ \t]*\n((?:#.*\n)*[\w-]+ *[:=][\s\S]{0,100000}?)\n(?:---|\.\.\.|\+\+\+)[ \t]*(?:\n|$)/;

/** The marks of common extensions: footnotes, a heading's attributes, a task's box, pandoc's fences and GitHub's alerts. */
const EXTENSION_MARKS =
  /\[\^[^\]\s]{1,100}\](?!:)|(?<=^#.{1,500}) \{[#.][^{}\n]{1,200}\}$|(?<=^ {0,20}[-*+] )\[[ xX]\] |^:::.*|(?<=^> ?)\[![A-Z]{1,20}\]$/gm;

const FOOTNOTE_START = /^\[\^[^\]\s]{1,100}\]:[ \t]*/gm;

/** Looks like a tag, and is a name such as `<Alder Corp>`: HTML's own are in one case. */
const NAME_IN_BRACKETS = /^<[A-Z]+[a-z][^<>="]*>/;

/** Not counting empty ones. As many as the longest text has, if it is wrapped. */
const MAX_LINES = 150_000;

/** The library makes an object or two of each of these. */
const MARKS = /[*_`~]{1,3}|[[<|\\&]/g;

const markdown = new MarkdownIt({ html: true });
for (const rule of ["html_inline", "html_block"]) {
  markdown.renderer.rules[rule] = (tokens, index) =>
    tokens[index]!.content.replace(NAME_IN_BRACKETS, markdown.utils.escapeHtml);
}

/** Reads CommonMark, with GitHub's tables and with front matter. */
export function readMarkdown(
  source: string,
  name: string,
  onNote: (message: string) => void,
): ReadableDocument {
  const text = source.replace(/\r\n?/g, "\n").replace(/(?<=\S)\u00a0/g, " ");
  checkCount(text, /^./gm, MAX_LINES, "lines", name);
  checkCount(text, MARKS, MAX_ELEMENTS, "marks, such as * and [", name);
  const [front = "", fields] = FRONT_MATTER.exec(text) ?? [];
  const given = fields === undefined ? {} : frontMatter(fields);
  if (!given) onNote(`What looks like front matter in ${name} is not valid YAML, and is read as text.`);
  const body = text
    .slice(given ? front.length : 0)
    .replace(EXTENSION_MARKS, "")
    .replace(FOOTNOTE_START, "\n");
  const nodes = parseHtml(withUnclosedTagsAsText(markdown.render(body)), name);
  return {
    ...propertiesOf({ ...given, title: given?.title || headlineOf(elementsIn(nodes)) }),
    text: textOfBlocks(blocksOf(nodes)),
  };
}

/** The elements that can hide their content. Those of ruby notes need no end tag. */
const HIDING_TAGS = [...UNREAD, "pre"].filter((name) => name !== "rt" && name !== "rp");

/** In "Set the <title> first" a tag is only named. Taken for a real one, it would hide the rest of the file. */
function withUnclosedTagsAsText(html: string): string {
  const tags = /<(\/?)([a-z]+)(?=[\s>])[^<>]*(?<!\/)>/gi;
  const open = new Map(HIDING_TAGS.map((name): [string, number[]] => [name, []]));
  for (const { 1: slash, 2: name, index } of html.matchAll(tags)) {
    const places = open.get(name!.toLowerCase());
    if (slash) places?.pop();
    else places?.push(index);
  }
  const unclosed = new Set([...open.values()].flat());
  return html.replace(tags, (tag, _slash, _name, index: number) =>
    unclosed.has(index) ? markdown.utils.escapeHtml(tag) : tag,
  );
}

function frontMatter(fields: string): Properties | undefined {
  // TOML's plain keys are YAML once their signs are colons, and its tables have none of ours.
  const yaml = /^[\w-]+ *=/.test(fields)
    ? fields.split(/^\[/m)[0]!.replace(/^([\w-]+) *= */gm, "$1: ")
    : fields;
  // The failsafe schema keeps every value as it is written.
  const document = parseDocument(yaml, { schema: "failsafe", uniqueKeys: false });
  if (document.errors.length > 0) return undefined;
  const values = document.toJS();
  const textOf = (...names: string[]): string =>
    names
      .flatMap((name) => values[findField(Object.keys(values), name) ?? name] ?? [])
      .map((value) => value?.name ?? value)
      .filter((value) => typeof value === "string")
      .join("; ");
  return { title: textOf("title"), author: textOf("author", "authors"), date: textOf("date") };
}
