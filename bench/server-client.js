// What the load benchmark and the soak share: a server to aim at, and clients as light as Node allows.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { splitSentences } from "../dist/text/sentences.js";
import { tokensIn } from "../dist/text/tokenize.js";

export const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

export const PARSE = `query ($text: String!) { parse(text: $text) { sentences { frames {
  frame { name } confidence target { start end text }
  arguments { role { name coreType } spans { start end text } } } } } }`;

export const LOOK_UP = `query ($name: String!) { frame(name: $name) {
  roles { name coreType } parents { name } lexicalUnits { nodes { name } } } }`;

/** @param {string | URL} path */
export function sentencesIn(path = new URL("sample.txt", import.meta.url)) {
  const text = readFileSync(path, "utf8");
  return Array.from(splitSentences(text, tokensIn(text)), (tokens) =>
    text.slice(tokens[0]?.start, tokens.at(-1)?.end),
  );
}

/**
 * Starts `framespan serve` with its default settings, logs included.
 * @param {string[]} flags
 */
export async function startServer(flags) {
  const child = spawn(process.execPath, [MAIN, "serve", "--port", "0", ...flags]);
  process.once("exit", () => child.kill());
  const greeting = String(await once(child.stderr, "data"));
  child.stderr.resume();
  const url = /http:\S+/.exec(greeting)?.[0];
  if (!url) throw new Error(greeting);
  const agent = new Agent({ keepAlive: true });
  const headers = { "content-type": "application/json" };

  /** @type {(query: string, variables?: object, signal?: AbortSignal) => Promise<any>} */
  async function ask(query, variables = {}, signal = undefined) {
    const sent = request(url ?? "", { method: "POST", agent, headers, signal });
    const [response] = await once(sent.end(JSON.stringify({ query, variables })), "response");
    const { data, errors } = /** @type {any} */ (await json(response));
    if (errors) throw Object.assign(new Error(errors[0].message), errors[0].extensions);
    return data;
  }

  const { frames } = await ask("{ frames(first: 2000) { nodes { name } } }");
  return {
    url,
    pid: child.pid,
    ask,
    /** @type {string[]} */
    frames: frames.nodes.map((/** @type {{ name: string }} */ { name }) => name),
    async stop() {
      agent.destroy();
      child.kill();
      await once(child, "exit");
    },
  };
}

/**
 * Calls `send` again and again for some seconds, and gives the milliseconds that each call took.
 * @param {number} seconds
 * @param {() => Promise<unknown>} send
 * @param {number} pause Milliseconds between calls.
 */
export async function repeat(seconds, send, pause = 0) {
  const times = [];
  const end = performance.now() + seconds * 1000;
  while (performance.now() < end) {
    const start = performance.now();
    await send();
    times.push(performance.now() - start);
    if (pause > 0) await new Promise((resolve) => setTimeout(resolve, pause));
  }
  return times;
}

/**
 * Gives a list's items in turn, without end.
 * @template Item
 * @param {Item[]} items
 */
export function cycle(items) {
  let next = 0;
  return () => /** @type {Item} */ (items[next++ % items.length]);
}
