// A ticker is the symbol of a listed company, which business news puts after its name.

/** A symbol with its exchange, as in "<ALD.L>". Its stop ends no sentence, so it is one token. */
export const DOTTED_TICKER = String.raw`(?<=<|&lt;)[A-Z\d]{1,6}\.[A-Z]{1,3}(?=>|&gt;)`;

/** A ticker with its brackets. Its exchange may follow a space, and is then no company's suffix: "<REED L>". */
export const TICKER =
  /<[\p{Lu}\d.]{1,9}( (?!CO|A[BG]|SA|[BN]V|LP)\p{Lu}{1,2})?>|\((NYSE|NASDAQ|Nasdaq|LSE|TSX|ASX): ?[\p{Lu}.]{1,7}\)/uy;

/** The last word of a name that a ticker may follow. */
export const BEFORE_TICKER = /^(?:\p{Lu}\S*\p{Ll}\.?|['’]s|PLC|plc|A[BG]|SA|[BN]V|LL?[CP])$/u;
