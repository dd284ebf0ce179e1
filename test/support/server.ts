import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { afterAll } from "vitest";
import { start } from "./cli.js";

/** Sends GraphQL requests to a URL. */
export function clientOf(url: string, headers: Record<string, string> = {}) {
  const post = (body: unknown, init: RequestInit = {}) =>
    fetch(url, {
      method: "POST",
      body: typeof body === "string" ? body : JSON.stringify(body),
      ...init,
      headers: { "content-type": "application/json", ...headers, ...init.headers },
    });
  const ask = async (query: string, variables = {}) => (await post({ query, variables })).json();
  return {
    post,
    ask,
    /** The data of a query that must not fail. */
    async data(query: string, variables = {}) {
      const { data, errors } = await ask(query, variables);
      if (errors) throw new Error(JSON.stringify(errors));
      return data;
    },
  };
}

/** Runs the built `framespan serve` with one worker until the file's tests are over. Call it at the top of the file. */
export async function serve(flags = ["--no-framenet"], env: Record<string, string> = {}) {
  const child = start(["serve", "--port", "0", "--workers", "1", ...flags], env);
  afterAll(() => void child.kill("SIGKILL"));
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  while (!log.includes("Serving")) {
    if (log.includes("error")) throw new Error(log);
    await once(child.stderr, "data");
  }
  const url = /http:\S+/.exec(log)![0];
  const headers: Record<string, string> = env.FRAMESPAN_TOKEN
    ? { authorization: `Bearer ${env.FRAMESPAN_TOKEN}` }
    : {};
  return {
    child,
    url,
    log: () => log,
    ...clientOf(url, headers),
    async metric(name: string) {
      const lines = (await (await fetch(new URL("/metrics", url), { headers })).text()).split("\n");
      return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length));
    },
  };
}

/** Waits for a condition, for as long as the test may run. */
export async function until(holds: () => boolean | Promise<boolean>): Promise<void> {
  while (!(await holds())) await setTimeout(10);
}

export function names(items: { name: string }[]): string[] {
  return items.map(({ name }) => name);
}
