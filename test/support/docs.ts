import { readFileSync } from "node:fs";

/** The code blocks of one language in a page, which is named from the root of the repository. */
export function blocksOf(page: string, language: string): string[] {
  const markdown = readFileSync(new URL(`../../${page}`, import.meta.url), "utf8");
  return Array.from(
    markdown.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")),
    ([, code]) => code!,
  );
}
