import fc from "fast-check";

/** Sentences whose spans overlap, touch, repeat and cut words in every way. */
export const randomSentence = fc
  .tuple(
    fc.nat(50),
    fc.string({ unit: fc.constantFrom("a", "b", "word", ".", " ", " ", "\n"), maxLength: 40, size: "max" }),
  )
  .chain(([start, text]) => {
    const offset = fc.integer({ min: start, max: start + text.length });
    const span = fc
      .tuple(offset, offset)
      .map((ends) => ({ start: Math.min(...ends), end: Math.max(...ends) }));
    const spans = fc.array(span, { minLength: 1, maxLength: 3 });
    const argument = fc.record({ role: fc.constantFrom("X", "Buyer", "Depictive_of_agent"), spans });
    const instance = fc.record({ target: spans, arguments: fc.array(argument, { maxLength: 3 }) });
    return fc.array(instance, { maxLength: 4 }).map((frames) => ({ start, text, frames }));
  });
