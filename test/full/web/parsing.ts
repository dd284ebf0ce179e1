import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { agreementOf } from "../../../bench/agreement.js";
import { Parser } from "../../../src/index.js";
import { collect } from "../../support/cli.js";
import { open } from "../explorer/browser.js";
import { openBarePage } from "./bare-page.js";

const INPUTS = [
  { id: "deal", text: "Alder Corp said it bought Birchway for $45 million.", tags: ["news"] },
  { text: "Mia bought a bike.", targets: [{ spans: [{ start: 4, end: 10 }] }] },
  { text: "Too short", tokens: [{ start: 0, end: 99 }] },
  "",
];

/** The runtimes round differently, so probabilities may differ a little. */
function roughly(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value), (key, inner) =>
    ["confidence", "happened"].includes(key) && inner !== null ? expect.closeTo(inner, 0.7) : inner,
  );
}

/** Runs in the worker, which makes a channel to wait on before each sentence. It counts those over 20 timers. */
async function countTurns(): Promise<number> {
  let turns = 0;
  globalThis.MessageChannel = new Proxy(MessageChannel, {
    construct(Channel) {
      turns++;
      return new Channel();
    },
  });
  for (let timer = 0; timer < 20; timer++) await new Promise((resolve) => setTimeout(resolve, 5));
  return turns;
}

export function testParsing(project: string): void {
  async function loaded() {
    const { page } = await openBarePage(project, open);
    return { page, web: await page.evaluateHandle(() => load()) };
  }

  test("it gives the Documents and the errors that Node gives", async () => {
    const node = await Parser.load({ workers: 1, device: "cpu" });
    onTestFinished(() => node.close());
    const { web } = await loaded();
    const parseMany = (inputs: unknown[]) =>
      web.evaluate((parser, inputs) => Array.fromAsync(parser.parseMany(inputs)), inputs);

    expect(await web.evaluate(({ model, decoder, device }) => [model, decoder, device])).toEqual([
      node.model,
      node.decoder,
      "cpu",
    ]);
    const results = await parseMany(INPUTS);
    expect(results).toEqual(roughly(await collect(node.parseMany(INPUTS))));
    expect(results[0].entities[0].mentions.map(({ text }) => text)).toEqual(["Alder Corp", "it"]);

    // A text of several parts. It is too short to hold to 99%, which `bench/web.js` measures.
    const text = readFileSync("bench/sample.txt", "utf8").slice(0, 3000);
    const [long] = await parseMany([{ text, source: "sample" }]);
    expect(long).toMatchObject({ text, metadata: { source: "sample" } });
    for (const { total, shared } of Object.values(agreementOf([await node.parse(text)], [long])))
      expect(shared / total).toBeGreaterThan(0.95);

    const failures = await web.evaluate(async (parser) => {
      async function* failing() {
        yield "One.";
        throw new RangeError("The source failed.");
      }
      const stream = parser.parseMany(failing());
      const [bad, good] = await Array.fromAsync(parser.parseMany([{ text: "One.", draw() {} }, "Two."]));
      return [
        await failureOf(parser.parse(7)),
        await failureOf(parser.parse("One.", { minConfidence: 2 })),
        await failureOf(parser.parseMany("One.").next()),
        `${bad.id} ${bad.error.code} ${good.id} ${good.text}`,
        (await stream.next()).value.text,
        await failureOf(stream.next()),
      ];
    });
    const failureIn = (promise: Promise<unknown>) =>
      promise.catch(({ code, message }) => `${code}: ${message}`);
    expect(failures).toEqual([
      await failureIn(node.parse(7)),
      await failureIn(node.parse("One.", { minConfidence: 2 })),
      await failureIn(node.parseMany("One.").next()),
      "1 INVALID_INPUT 2 Two.",
      "One.",
      "RangeError: The source failed.",
    ]);
  });

  test("calls take turns, and cancelling or closing stops their work", async () => {
    const { page, web } = await loaded();
    const outcome = await web.evaluate(async (parser) => {
      // It would take minutes, so any result that does not wait for it has overtaken it.
      const endless = "Mia bought a bike from Tom. ".repeat(20_000);
      const call = new AbortController();
      const long = failureOf(parser.parse(endless, { signal: call.signal }));
      const short = await parser.parse("Tom sold a car.");
      call.abort(new RangeError("Enough."));

      let read = 0;
      let isClosed = false;
      function* source() {
        try {
          while (++read) yield "Mia ran.";
        } finally {
          isClosed = true;
        }
      }
      for await (const _ of parser.parseMany(source())) break;

      await parser.parse("Mia ran.");
      return { long: await long, short: short.sentences[0]?.frames[0]?.frame, read, isClosed };
    });
    expect(outcome).toMatchObject({ long: "RangeError: Enough.", short: "Commerce_sell", isClosed: true });
    expect(outcome.read).toBeLessThan(100);
    expect(await page.workers()[0]!.evaluate(countTurns)).toBe(0);

    const busy = await web.evaluateHandle(async (parser) => {
      const underWay = failureOf(parser.parse("Mia ran. ".repeat(20_000)));
      await parser.parse("Mia ran.");
      return { parser, underWay };
    });
    expect(await page.workers()[0]!.evaluate(countTurns)).toBeGreaterThan(0);
    const closed = await busy.evaluate(async ({ parser, underWay }) => {
      await parser.close();
      return [await underWay, await failureOf(parser.parse("Mia ran."))];
    });
    expect(closed).toEqual(Array(2).fill("PARSER_CLOSED: The parser has been closed."));
  });
}
