export const DECIMAL_MARKS = ["point", "comma"] as const;

export type DecimalMark = (typeof DECIMAL_MARKS)[number];

function pattern(decimal: string, grouping: string): RegExp {
  const whole = `0|[1-9]\\d*|[1-9]\\d{0,2}(?:[${grouping}'’\\s]\\d{3})+`;
  return new RegExp(`^([-−]?)(?=[${decimal}]?\\d)(${whole})?(?:[${decimal}](\\d+))?(e[-+]?\\d+)?$`, "i");
}

const PATTERNS = { point: pattern(".", ","), comma: pattern(",", ".") };

/**
 * Reads a number as a spreadsheet writes it. Codes such as `007` and `+4930123` give undefined, as do
 * integers that a double would round.
 */
export function readNumber(text: string, mark: DecimalMark): number | undefined {
  const match = PATTERNS[mark].exec(text);
  if (!match) return undefined;
  const [, sign, whole = "0", fraction, exponent] = match;
  const number = Number(`${sign ? "-" : ""}${whole.replace(/\D/g, "")}.${fraction ?? 0}${exponent ?? ""}`);
  return (fraction || exponent ? Number.isFinite(number) : Number.isSafeInteger(number)) ? number : undefined;
}
