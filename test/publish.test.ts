import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFolder, writeFolder } from "../src/publish/write-folder.js";
import { scratchFolder } from "./support/cli.js";
import { writeFiles } from "./support/corpora.js";

const scratch = scratchFolder();

const filesOf = (texts: Record<string, string>) =>
  new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));

test("a second run replaces the files of the first, and leaves the user's", async () => {
  const folder = writeFiles(join(scratch, "again"), { CNAME: "mine", "assets/logo.svg": "mine" });
  await writeFolder(folder, filesOf({ "index.html": "old", "assets/old.js": "old" }));
  await writeFolder(folder, filesOf({ "index.html": "new", "assets/new.js": "new" }));
  expect(await readFolder(folder)).toEqual(
    filesOf({
      CNAME: "mine",
      "assets/logo.svg": "mine",
      "index.html": "new",
      "assets/new.js": "new",
      "framespan-files.txt": "index.html\nassets/new.js\n",
    }),
  );
});

test("nothing is written if a file of the user's is in the way", async () => {
  const folder = writeFiles(join(scratch, "taken"), { "index.html": "mine" });
  await expect(writeFolder(folder, filesOf({ "a.js": "", "index.html": "" }))).rejects.toThrow(
    /index\.html would be overwritten/,
  );
  expect(await readFolder(folder)).toEqual(filesOf({ "index.html": "mine" }));
});

test("a list with Windows line ends is read, and one that points outside its folder removes nothing there", async () => {
  const folder = writeFiles(join(scratch, "listed"), {
    "old.js": "",
    "framespan-files.txt": "old.js\r\n../outside.txt\r\n",
  });
  writeFileSync(join(scratch, "outside.txt"), "mine");
  await writeFolder(folder, filesOf({ "new.js": "" }));
  expect(existsSync(join(folder, "old.js"))).toBe(false);
  expect(readFileSync(join(scratch, "outside.txt"), "utf8")).toBe("mine");
});
