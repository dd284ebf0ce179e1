import { FramespanError } from "../errors.js";
import type { Difference } from "../evaluate/bootstrap.js";
import type { Rates } from "../evaluate/tally.js";

/** A paper's tables in Markdown and its figures in SVG, by name. */
export interface Results {
  tables: Record<string, string>;
  figures: Record<string, string>;
}

export const percent = (value: number): string => (100 * value).toFixed(1);

export function ratesCells({ precision, recall, f1 }: Rates): string[] {
  return [percent(precision), percent(recall), `**${percent(f1)}**`];
}

export function gainCell(difference: Difference | undefined): string {
  if (!difference) return "";
  const { gain, p } = difference;
  return `${gain < 0 ? "−" : "+"}${percent(Math.abs(gain))} (${p.toFixed(3)})`;
}

/** Puts each table between the page's lines `<!-- name -->` and `<!-- end -->`. */
export function withTables(page: string, tables: Results["tables"]): string {
  return Object.entries(tables).reduce((text, [name, table]) => {
    const place = new RegExp(`(?<=<!-- ${name} -->\\n)[^]*?(?=<!-- end -->)`);
    if (!place.test(text))
      throw new FramespanError("INVALID_INPUT", `The page has no place for the table ${name}.`);
    return text.replace(place, () => `\n${table}\n\n`);
  }, page);
}
