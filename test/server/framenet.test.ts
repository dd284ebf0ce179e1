import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { ZipFile } from "yazl";
import { framespan, scratchFolder, start } from "../support/cli.js";
import { RELEASE_FILES, sentenceXml, unitXml, writeFiles } from "../support/corpora.js";
import { serve, until } from "../support/server.js";

const scratch = scratchFolder();

const definition = (markup: string) =>
  `<definition>${`<def-root>${markup}</def-root>`.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</definition>`;

const FILES = {
  ...RELEASE_FILES,
  "frame/Commerce_buy.xml": `<frame name="Commerce_buy">
    ${definition("A <fen>Buyer</fen> gets\n <fen>Goods</fen> &amp; pays.<!-- a > b --><ex>Left <t>out</t>.</ex>")}
    <FE name="Buyer" abbrev="Byr">${definition(`Who pays.<ex></ex><ex> <fex name="byr">Mia </fex> <t>bought</t>
      <fex name="Goods">a <m>red</m> <fex name="Odd">bike</fex></fex>. <fex name="Seller">INI</fex></ex>`)}</FE>
    <FE name="Goods"/>
    <lexUnit name="buy.v" ID="10"><definition>COD:  pay for</definition><sentenceCount annotated="2"/></lexUnit>
    <lexUnit name="purchase.v" ID="11"><sentenceCount annotated="1"/></lexUnit>
    <lexUnit name="buyer.n" ID="12"/></frame>`,
  "frame/Getting.xml": '<frame name="Getting"><lexUnit name="get.v" ID="13"/></frame>',
  "lu/lu10.xml": unitXml(
    sentenceXml(1, "[Goods Lamps] , [Buyer Tom] {buys} [Unheard_of here] ."),
    sentenceXml(2, "Not annotated ."),
    sentenceXml(3, "{Buy} now ."),
  ),
  "lu/lu11.xml": unitXml(sentenceXml(4, "Sara {purchased} it .")).replace("buy.v", "purchase.v"),
  "lu/lu13.xml": "<lexUnit><sentence>",
  "semTypes.xml":
    '<semTypes><semType name="Sentient"><definition>Able to feel.</definition></semType></semTypes>',
};

const archive = new ZipFile();
for (const [path, content] of Object.entries(FILES))
  archive.addBuffer(Buffer.from(content), `framenet_v17/${path}`);
archive.end();
const ZIP = await buffer(archive.outputStream);
const md5Of = (content: Buffer | string) => createHash("md5").update(content).digest("hex");

const asked: string[] = [];
const mirror = createServer((request, response) => {
  asked.push(request.url!);
  if (request.url === "/moved") return void response.writeHead(302, { location: "/zip" }).end();
  if (request.url === "/page") return void response.end("Sign in");
  if (request.url === "/missing") return void response.writeHead(404).end();
  response.writeHead(200, { "content-length": ZIP.length });
  if (request.url === "/zip") response.end(ZIP);
  else response.write(ZIP.subarray(0, 1000), () => request.url === "/cut" && response.destroy());
});
await once(mirror.listen(0, "127.0.0.1"), "listening");
afterAll(() => void mirror.close());
const origin = `http://127.0.0.1:${(mirror.address() as AddressInfo).port}`;

const fetchFlags = (path: string, md5 = md5Of(ZIP)) => [
  "data",
  "fetch",
  "--url",
  origin + path,
  "--md5",
  md5,
];

writeFiles(scratch, { "nltk/corpora/framenet_v17.zip": ZIP });
const { ask, data } = await serve([], {
  XDG_CACHE_HOME: join(scratch, "empty"),
  NLTK_DATA: join(scratch, "nltk"),
});

test("a zip under NLTK's data is found, and gives definitions as plain text", async () => {
  expect(
    await data(`{ service { hasDefinitions } node(id: "SemanticType:Sentient") { ... on SemanticType { definition } }
      absent: frame(name: "Motion") { definition examples { text } }
      frame(name: "Commerce_buy") { definition role(name: "Buyer") { definition } lexicalUnits(first: 2) { nodes { definition } } } }`),
  ).toEqual({
    service: { hasDefinitions: true },
    node: { definition: "Able to feel." },
    absent: { definition: null, examples: null },
    frame: {
      definition: "A Buyer gets Goods & pays.",
      role: { definition: "Who pays." },
      lexicalUnits: { nodes: [{ definition: "pay for" }, { definition: null }] },
    },
  });
});

test("examples have their targets and roles as spans", async () => {
  const { frame } =
    await data(`{ frame(name: "Commerce_buy") { examples(first: 5) { text lexicalUnit { name } }
      role(name: "Buyer") { examples { ...Marks } } lexicalUnits(first: 1) { nodes { examples(first: 1) { totalCount nodes { ...Marks } } } } } }
    fragment Marks on Example { text target { start text } arguments { role { name } spans { text } } }`);
  const argument = (name: string, text: string) => ({ role: { name }, spans: [{ text }] });
  expect(frame.examples.map(({ text, lexicalUnit }) => [lexicalUnit.name, text])).toEqual([
    ["buy.v", "Lamps , Tom buys here ."],
    ["purchase.v", "Sara purchased it ."],
    ["buy.v", "Buy now ."],
  ]);
  expect(frame.lexicalUnits.nodes[0].examples).toMatchObject({
    totalCount: 2,
    nodes: [
      {
        target: [{ start: 12, text: "buys" }],
        arguments: [argument("Goods", "Lamps"), argument("Buyer", "Tom")],
      },
    ],
  });
  expect(frame.role.examples).toEqual([
    {
      text: "Mia bought a red bike.",
      target: [{ start: 4, text: "bought" }],
      arguments: [argument("Buyer", "Mia"), argument("Goods", "a red bike")],
    },
  ]);
});

test("a damaged file of examples fails only its own field", async () => {
  expect(await ask('{ frame(name: "Getting") { name examples { text } } }')).toMatchObject({
    data: { frame: { name: "Getting", examples: null } },
    errors: [{ extensions: { code: "FRAMENET_UNREADABLE" }, message: expect.stringContaining("lu13.xml") }],
  });
});

test("a path that is given must hold a release", async () => {
  expect(await framespan(["serve", "--workers", "1", "--framenet", join(scratch, "nltk")])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Expected one FrameNet release"),
  });
});

test("fetch replaces a damaged zip, where the server looks, and downloads it only once", async () => {
  const env = {
    XDG_CACHE_HOME: writeFiles(join(scratch, "cache"), { "framespan/framenet_v17.zip": "half" }),
  };
  const path = join(env.XDG_CACHE_HOME, "framespan", "framenet_v17.zip");
  expect(await framespan(fetchFlags("/moved"), { env })).toMatchObject({
    code: 0,
    stdout: `${path}\n`,
    stderr: expect.stringMatching(/100% of .*will find it/s),
  });
  expect(readFileSync(path)).toEqual(ZIP);
  expect(await framespan(fetchFlags("/again"), { env })).toMatchObject({ code: 0, stdout: `${path}\n` });
  expect(asked).not.toContain("/again");
});

test.each([
  ["HTTP 404", fetchFlags("/missing")],
  ["cannot be downloaded", fetchFlags("/cut")],
  ["to be aaef1cfdcf37000cf2a5c562407fbddb", ["data", "fetch", "--url", `${origin}/zip`]],
  ["to be a zip of FrameNet 1.7", fetchFlags("/page", md5Of("Sign in"))],
  ["it is of 1.7", [...fetchFlags("/zip"), "--release", "1.5"]],
])("a download that fails says %j, and keeps nothing", async (cause, flags) => {
  const out = join(scratch, "failed");
  expect(await framespan([...flags, "--out", out])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
  expect(readdirSync(out)).toEqual([]);
});

test("an interrupted download keeps nothing", async () => {
  const out = join(scratch, "interrupted");
  const child = start([...fetchFlags("/stalled"), "--out", out]);
  await until(() => asked.includes("/stalled") && readdirSync(out).length > 0);
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([1, null]);
  expect(readdirSync(out)).toEqual([]);
});
