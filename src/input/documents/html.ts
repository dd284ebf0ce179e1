import { blocksOf, headlineOf } from "./html-blocks.js";
import { elementsIn, type HtmlElement, parseHtml, textContent } from "./html-tree.js";
import { furnitureOf } from "./page-furniture.js";
import {
  dateIn,
  type Properties,
  propertiesOf,
  type ReadableDocument,
  textOfBlocks,
} from "./readable-document.js";

/** The `<meta>` tags that give each property, the most telling first. */
const META_NAMES = {
  title: ["og:title", "citation_title", "dc.title"],
  author: ["author", "citation_author", "dc.creator", "dcterms.creator", "article:author"],
  date: "article:published_time datepublished citation_publication_date citation_date date dc.date dcterms.date dcterms.created created".split(
    " ",
  ),
};

/** Reads a web page. Nothing that it links to is fetched, and no script is run. */
export function readHtml(html: string, name: string): ReadableDocument {
  const nodes = parseHtml(html, name);
  const furniture = furnitureOf(nodes);
  const isLeftOut = (element: HtmlElement): boolean => furniture.has(element);
  const elements = elementsIn(nodes, (element) => element.name === "svg");
  const read = elementsIn(nodes, isLeftOut).filter((element) => !isLeftOut(element));
  const linked = linkedData(elements);
  const title = elements.find((element) => element.name === "title");
  const [author] = metaValues(elements, META_NAMES.author)
    .map((values) => values.filter((value) => !/^https?:/.test(value)).join("; "))
    .filter(Boolean);
  return {
    ...propertiesOf({
      title:
        metaValues(elements, META_NAMES.title)[0]?.[0] ||
        linked.title ||
        (title && textContent(title).trim()) ||
        headlineOf(read),
      author: author || linked.author,
      date: [
        ...metaValues(elements, META_NAMES.date).flat(),
        linked.date,
        read.find((element) => element.name === "time")?.attribs.datetime,
      ].find(dateIn),
    }),
    text: textOfBlocks(blocksOf(nodes, isLeftOut)),
  };
}

/** The values of each name that the page has. */
function metaValues(elements: readonly HtmlElement[], names: readonly string[]): string[][] {
  const tags = elements.filter(({ name, attribs }) => name === "meta" && attribs.content?.trim());
  return names
    .map((wanted) =>
      tags
        .filter(
          ({ attribs }) => (attribs.name ?? attribs.property ?? attribs.itemprop)?.toLowerCase() === wanted,
        )
        .map(({ attribs }) => attribs.content!),
    )
    .filter((values) => values.length > 0);
}

/** What the page tells search engines of its article, in schema.org's JSON-LD. */
function linkedData(elements: readonly HtmlElement[]): Properties {
  const stringOf = (value: unknown): string => (typeof value === "string" ? value : "");
  for (const script of elements.filter(({ attribs }) => attribs.type === "application/ld+json")) {
    try {
      const things = [JSON.parse(textContent(script))].flat().flatMap((thing) => thing?.["@graph"] ?? thing);
      const article = things.find((thing) => thing?.headline);
      if (!article) continue;
      const authors = [article.author].flat().map((author) => stringOf(author?.name ?? author));
      const author = authors.filter(Boolean).join("; ");
      return { title: stringOf(article.headline), author, date: stringOf(article.datePublished) };
    } catch {
      // Browsers show a page whose JSON-LD is not valid, and it has other places for these.
    }
  }
  return {};
}
