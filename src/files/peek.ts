/** Reads a text until `isEnough` holds of its opening, or it ends. `chunks` gives the whole text, opening included. */
export async function peek(
  rest: AsyncGenerator<string>,
  isEnough: (opening: string) => boolean,
): Promise<{ opening: string; chunks: AsyncGenerator<string> }> {
  let opening = "";
  while (!isEnough(opening)) {
    const next = await rest.next();
    if (next.done) break;
    opening += next.value;
  }
  async function* chunks(): AsyncGenerator<string> {
    yield opening;
    yield* rest;
  }
  return { opening, chunks: chunks() };
}
