import { expect, test } from "vitest";
import { readTextFile } from "../../web/src/parse/read-text-file.js";

const file = (content: string | Buffer, type = "text/plain") =>
  new File([content as BlobPart], "notes", { type });

test.each(["Zoë\nleft.", "\ufeffZoë\r\nleft.", "Zoë\rleft."])(
  "%j gives the text of a clean file",
  async (content) => {
    expect(await readTextFile([file(content)], 9)).toBe("Zoë\nleft.");
  },
);

test.each([
  ["notes is not UTF-8", [file(Buffer.from("Zoë left.", "latin1"))]],
  ["notes is not UTF-8", [file(Buffer.from("\ufeffHi.", "utf16le"))]],
  ["notes is not UTF-8", [file(Buffer.from("Hi.", "utf16le"), "")]],
  ["notes is not plain text", [file("<p>Hi.", "text/html")]],
  ["notes has more than 9 characters", [file("Zoë left us.")]],
  ["notes is empty", [file("\n")]],
  ["one file at a time", [file("A."), file("B.")]],
])("refuses with: %s (case %#)", async (message, files) => {
  await expect(readTextFile(files, 9)).rejects.toThrow(message);
});
