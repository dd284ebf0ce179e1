// The patterns of what stands in a plain text beside its words: HTML, wiki markup, footnote marks and emoji.
import { list, whole } from "./patterns.js";

function elements(names: string): string {
  return `(?:${list(names)
    .flatMap((name) => [name, name.toUpperCase()])
    .join("|")})`;
}

const BLOCKS =
  "p div li ul ol dl dt dd h[1-6] hr table thead tbody tr td th caption blockquote pre section article header footer nav main aside figure figcaption html head body title center";
const INLINE =
  "a b i u s em strong span font small big sub sup code tt kbd mark del ins strike abbr cite q img wbr meta link script style iframe button label nowiki";

/** A real tag has values for its attributes, so a newswire's `<Main Street Corp>` is not one. */
const ATTRIBUTES = String.raw`(?:\s{1,9}(?:[\w:-]{1,40} ?= ?(?:\\?"[^"<>]{0,1000}"|'[^'<>]{0,1000}'|[^\s"'<>]{1,300})|hidden|disabled|nowrap|allowfullscreen)){0,20}`;

function tagOf(names: string): string {
  return `(?:<|&lt;)/?${elements(names)}${ATTRIBUTES} ?/?(?:>|&gt;)`;
}

/** A line break that a program wrote out. A few of TeX's commands begin in the same way. */
export const WRITTEN_BREAK = String.raw`<(?:br|BR|Br) ?/?>|</br>|&lt;br ?/?&gt;|(?:\\{1,2}r)?\\{1,2}n(?!ewcommand|ewline|oindent|abla)`;
const WRITTEN_SPACE = String.raw`\\[tr](?!ext[a-z]|imes\b|heta\b|ight[^a-z ]|ef\{|ho\b)`;

const TAG = `${tagOf(`${BLOCKS} ${INLINE} br`)}|<!--[^<>]{0,1000}-->`;

/** A wiki's template, which may hold others. */
const TEMPLATE = String.raw`\{\{(?:[^{}]|\{\{[^{}]{0,200}\}\}){1,1000}\}\}`;

const NUMBERS = String.raw`\d{1,3}(?:[,–-] ?\d{1,3}){0,9}`;
const EDITORS_NOTES = String.raw`[a-z\s]{1,30}\sneeded|edit|update|sic|dubious[^\]]{0,12}|[a-z ]{2,24}\?|failed verification|dead link`;

const FOOTNOTE = [
  String.raw`\[(?:${NUMBERS}|\^\w{1,20}|(?:[Nn]ote|nb|n|fn) \d{1,3}|${EDITORS_NOTES})\](?:(?<=[.,"”]\[\d{1,3}\]):\s?\d{1,4}(?:–\d{1,4})?(?![\d,.]))?`,
  // A letter in brackets that begins a word is an editor's change of case: "[t]he".
  String.raw`\[(?:[a-z]|[ivx]{2,4})\](?!\p{L})`,
  `<ref${ATTRIBUTES} ?(?:/>|>(?:[^<]|<(?!/?ref)){0,1000}</ref>)`,
  String.raw`<sup${ATTRIBUTES}>[\d\[\], –-]{1,20}</sup>`,
  "[†‡]|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹⁻˒]{0,20}",
].join("|");

/** A footnote's number that has lost its raised type, between two sentences: "It eased pain.14 Few stopped." */
export const BARE_FOOTNOTE = String.raw`(?=\d)(?<=(?:\p{Ll}{2}|[A-Z]{3}|[)\]"”%])[.?!]["”’)]?)${NUMBERS}(?=\s{1,9}["“(]?\p{Lu}|\s{0,9}$|\r?\n)`;

/** The opening of a wiki's link, with the name of the page if the link shows other words. */
const LINK_OPENING = String.raw`\[\[(?:[^\[\]|\n]{1,200}\|)?`;
const HIDDEN_LINK = String.raw`\[\[(?:File|Image|Category):(?:[^\[\]\n]|\[\[[^\[\]\n]{1,200}\]\]){1,500}\]\]`;

/** The end of a link in Markdown, with its address. */
const LINK_ENDING = String.raw`\]\((?:https?://|www\.|mailto:|[/#.])(?:[^\s()]|\([^\s()]{0,100}\)){0,1000}(?: "[^"\n]{0,200}")?\)`;

const EMPHASIS = String.raw`\*{1,1000}|_{1,1000}|~~|'''(?:'')?`;

export const MARKUP = [
  FOOTNOTE,
  WRITTEN_BREAK,
  WRITTEN_SPACE,
  TAG,
  TEMPLATE,
  HIDDEN_LINK,
  LINK_OPENING,
  String.raw`\]\]`,
  LINK_ENDING,
  EMPHASIS,
  "={2,1000}|#{2,1000}",
].join("|");

const FACES = String.raw`[:;=]['’]?-?(?:\){1,9}|\({1,9}|[DPp])|:-?[/|O]|<3{1,9}|\^_?\^|-_-|[xX]D`;
/** A face in ASCII. It stands apart, unlike the end of "(see below:)" or the "<3" of "<3 years". */
export const EMOTICON = String.raw`(?:(?<![^\s.!?])(?:${FACES})|(?<=\p{Ll})[:;]-?\))(?![^\s.,!?])(?<!<3(?= [a-z]))`;

export const HASHTAG = String.raw`(?<![\p{L}\p{N}&])#\d{0,4}\p{L}[\p{L}\p{M}\p{N}_]{1,100}`;

export const IS = {
  blockTag: whole(tagOf(BLOCKS)),
  tag: whole(`${TAG}|${HIDDEN_LINK}`),
  writtenBreak: whole(WRITTEN_BREAK),
  writtenSpace: whole(
    String.raw`${WRITTEN_SPACE}|&(?:amp;)?(?:nbsp|#160|#1[03]);|\\u(?:00[aA]0|[dD][89a-fA-F]\w\w)|\\`,
  ),
  footnote: whole(String.raw`${FOOTNOTE}|\[\d+\]:[\s\d–]+`),
  template: whole(TEMPLATE),
  linkOpening: whole(LINK_OPENING),
  linkEnding: whole(LINK_ENDING),
  emphasis: whole(EMPHASIS),
  hashtag: whole(HASHTAG),
  emoji: new RegExp(
    String.raw`^(?:(?![©®™‼⁉▪▫◾◽▶➡↔])[\p{Extended_Pictographic}\p{Regional_Indicator}]|(?:${FACES})$)`,
    "u",
  ),
};
