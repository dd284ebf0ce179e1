/**
 * Reads a stream until `isEnough` holds of its opening, or it ends. `chunks` gives the whole stream, opening
 * included. An opening of bytes is given as Latin-1.
 */
export async function peek<Chunk extends string | Uint8Array>(
  rest: AsyncGenerator<Chunk>,
  isEnough: (opening: string) => boolean,
): Promise<{ opening: string; chunks: AsyncGenerator<Chunk> }> {
  const read: Chunk[] = [];
  let opening = "";
  while (!isEnough(opening)) {
    const { done, value } = await rest.next();
    if (done) break;
    read.push(value);
    opening += typeof value === "string" ? value : Buffer.from(value).toString("latin1");
  }
  async function* chunks(): AsyncGenerator<Chunk> {
    yield* read;
    yield* rest;
  }
  return { opening, chunks: chunks() };
}
