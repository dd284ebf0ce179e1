import type { getDocumentProxy } from "unpdf";

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

type Page = Awaited<ReturnType<Pdf["getPage"]>>;

/** A piece of text as PDF.js gives it. */
export interface Piece {
  str: string;
  /** Its matrix: two directions, then its position. */
  transform: number[];
  width: number;
  isMonospaced: boolean;
  /** In a tagged PDF, the number on its page of the paragraph, heading, list item or cell that it is in. */
  block?: number | undefined;
}

/** An element of a tagged PDF's structure, or a reference to some marked text. */
interface Tag {
  role?: string;
  children?: Tag[];
  id?: string;
}

const BLOCK_ROLE = /^(P|H\d?|Title|LI|T[DH]|TOCI|Caption|BlockQuote|Note)$/;

/** The text of a page. A tagged PDF marks its headers, footers and watermarks as artifacts, which are left out. */
export async function piecesOf(page: Page): Promise<Piece[]> {
  const { items, styles } = await page.getTextContent({ includeMarkedContent: true });
  const isTagged = items.some((item) => "id" in item && item.id);
  const blocks = blocksIn(isTagged ? await page.getStructTree() : null);
  const [content, artifacts]: [Piece[], Piece[]] = [[], []];
  const marks: { isArtifact: boolean; block: number | undefined }[] = [];
  for (const item of items) {
    const mark = marks.at(-1);
    if ("str" in item) {
      const isMonospaced = styles[item.fontName]?.fontFamily === "monospace";
      (mark?.isArtifact ? artifacts : content).push({ ...item, isMonospaced, block: mark?.block });
    } else if (item.type === "endMarkedContent") {
      marks.pop();
    } else {
      const isArtifact = mark?.isArtifact || ("tag" in item && item.tag === "Artifact");
      marks.push({ isArtifact, block: blocks.get(item.id) ?? mark?.block });
    }
  }
  // Some programs mark all that they cannot classify as an artifact.
  return content.some(({ str }) => str.trim() !== "") ? content : artifacts;
}

/** The number of the innermost block around each stretch of marked text, by its id. */
function blocksIn(tree: Tag | null): Map<string, number | undefined> {
  const blocks = new Map<string, number | undefined>();
  let count = 0;
  function visit({ role = "", children = [], id }: Tag, outer?: number): void {
    const block = BLOCK_ROLE.test(role) ? count++ : outer;
    if (id) blocks.set(id, block);
    for (const child of children) visit(child, block);
  }
  if (tree) visit(tree);
  return blocks;
}
