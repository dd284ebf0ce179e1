export const DECIMAL_MARKS = ["point", "comma"] as const;

export type DecimalMark = (typeof DECIMAL_MARKS)[number];

function pattern(decimal: string, grouping: string): RegExp {
  const whole = `0|[1-9]\\d*|[1-9]\\d{0,2}(?:[${grouping}'’\\s]\\d{3})+`;
  return new RegExp(`^([-−]?)(?=[${decimal}]?\\d)(${whole})?(?:[${decimal}](\\d+))?(e[-+]?\\d+)?$`, "i");
}

const PATTERNS = { point: pattern(".", ","), comma: pattern(",", ".") };

/**
 * Reads a number as a spreadsheet writes it. Codes such as `007`, `+4930123` and `2E3` give undefined, as do
 * integers that a double would round. Programs write an exponent with a sign or after a fraction.
 *
 * @param isDeclared Whether the text is known to be a number, so that it is no code.
 */
export function readNumber(text: string, mark: DecimalMark, isDeclared = false): number | undefined {
  const match = PATTERNS[mark].exec(isDeclared ? text.replace(/^\+?(0+(?=\d))?/, "") : text);
  if (!match) return undefined;
  const [, sign, whole = "0", fraction, exponent] = match;
  if (!isDeclared && !fraction && /^e\d/i.test(exponent ?? "")) return undefined;
  const number = Number(`${sign ? "-" : ""}${whole.replace(/\D/g, "")}.${fraction ?? 0}${exponent ?? ""}`);
  return (fraction || exponent ? Number.isFinite(number) : Number.isSafeInteger(number)) ? number : undefined;
}

/** A number's fraction and exponent as they are written. They are what tells `1.10` from `1.1`. */
export function endingOf(text: string, mark: DecimalMark): string {
  const [, , , fraction = "", exponent = ""] = PATTERNS[mark].exec(text) ?? [];
  return fraction + exponent.toLowerCase();
}
