// What a site puts around each of its pages: menus, banners, footers and sidebars.
import { blocksOf, isUnread } from "./html-blocks.js";
import {
  elementsIn,
  type HtmlElement,
  type HtmlNode,
  isElement,
  labelsOf,
  textContent,
} from "./html-tree.js";

const ROLES = /^(banner|contentinfo|complementary)$/;

/** Classes and ids of navigation, wherever it stands. */
const NAVIGATION =
  /^((site|main|top|primary|global|page)[-_]?)?(nav|navbar|navigation|menu)$|^(breadcrumbs?|pagination|navbox|toc|skip-link|cookie[-_](banner|notice|consent))$/;

/** Classes and ids that mean furniture only outside the article. */
const SURROUNDINGS = /^((site|page|global)[-_]?)?(footer|sidebar)$/;

/** The fewest items of a list that is taken for a menu because it has nothing but links. */
const MIN_MENU_ITEMS = 3;

/**
 * Finds the furniture among a page's elements. If the page marks its main part, that is everything else but the
 * headline. Otherwise it is known by tags, roles and usual names. Nothing that holds the article is furniture.
 */
export function furnitureOf(nodes: readonly HtmlNode[]): ReadonlySet<HtmlElement> {
  const elements = elementsIn(nodes, isUnread).filter((element) => !isUnread(element));
  const main = elements.find(({ name, attribs }) => name === "main" || attribs.role === "main");
  const isMarked = main !== undefined && blocksOf([main]).length > 0;
  const own = isMarked ? elementsIn([main]) : [];
  const headline = [...own, ...elements].find((element) => element.name === "h1" && !isLogo(element));
  const holders = new Set<HtmlNode>();
  for (const start of [headline, isMarked ? main : longestArticle(nodes)])
    for (let node: HtmlNode | null | undefined = start; node; node = node.parent) holders.add(node);

  const furniture = new Set<HtmlElement>();
  function visit(node: HtmlNode, isInArticle: boolean): void {
    if (!isElement(node) || isUnread(node)) return;
    const isInside = isInArticle || node === headline || (isMarked ? node === main : node.name === "article");
    if (!holders.has(node) && isFurniture(node, isInside, isMarked)) furniture.add(node);
    else for (const child of node.children) visit(child, isInside);
  }
  for (const node of nodes) visit(node, false);
  return furniture;
}

function isFurniture(element: HtmlElement, isInArticle: boolean, isMarked: boolean): boolean {
  const { name, attribs } = element;
  const labels = labelsOf(element);
  if (name === "html" || name === "body") return false;
  // A heading's or a section's id is made from its words, as in "Navigation".
  const isNamed = (pattern: RegExp): boolean =>
    !/^(h\d|section)$/.test(name) && labels.some((each) => pattern.test(each));
  if (isNamed(NAVIGATION) || ROLES.test(attribs.role ?? "")) return true;
  if (isInArticle) return false;
  if (isMarked || name === "footer" || isNamed(SURROUNDINGS)) return true;
  if (name === "aside") return !labels.some((label) => label.includes("footnote"));
  // A document's own header, with its title and author, has no links.
  if (name === "header") return elementsIn(element.children).some((inner) => /^(a|nav)$/.test(inner.name));
  const items = element.children.filter(isElement);
  return name === "ul" && items.length >= MIN_MENU_ITEMS && items.every(isOnlyLink);
}

function isOnlyLink({ children }: HtmlElement): boolean {
  return children.every((child) =>
    isElement(child)
      ? child.name === "a" || child.name === "ul"
      : child.type !== "text" || child.data.trim() === "",
  );
}

/** Many sites make their name, with a link to their front page, a heading of the top level. */
function isLogo({ children }: HtmlElement): boolean {
  return children.some(
    (child) => isElement(child) && /^(https?:\/\/[^/]+\/?|\/|index\.\w+)$/.test(child.attribs.href ?? ""),
  );
}

/** The article that has the most text. Teasers in a sidebar are marked as articles too. */
function longestArticle(nodes: readonly HtmlNode[]): HtmlElement | undefined {
  const isArticle = ({ name }: HtmlElement): boolean => name === "article";
  return elementsIn(nodes, isArticle)
    .filter(isArticle)
    .map((article) => ({ article, length: textContent(article).length }))
    .sort((left, right) => right.length - left.length)[0]?.article;
}
