import { Parser } from "../host/parser.js";

/** Loads a bundle for as long as `use` runs. It runs on the CPU, whose 8-bit graphs its scores are for. */
export async function withBundle<T>(folder: string, use: (parser: Parser) => Promise<T>): Promise<T> {
  const parser = await Parser.load({ model: folder, device: "cpu" });
  return use(parser).finally(() => parser.close());
}
