// The thread that `runIsolated` starts. It loads each format's library when the first such file comes.
import { parentPort } from "node:worker_threads";
import { reportOf } from "../../errors.js";
import { type Answer, explained, type Task } from "./task.js";

const port = parentPort!;

port.on("message", async (task: Task) => {
  // If a library leaves its promise hanging, nothing then keeps the thread alive, and its end is reported.
  port.unref();
  const notes: string[] = [];
  const outcome = await read(task, (note) => void notes.push(note)).then(
    (result) => ({ result }),
    (error: unknown) => ({ error: reportOf(explained(error, task)) }),
  );
  port.postMessage({ notes, ...outcome } satisfies Answer);
  port.ref();
});

async function read(task: Task, onNote: (message: string) => void): Promise<unknown> {
  const { content, name } = task;
  const bytes = Buffer.from(content.buffer);
  switch (task.format) {
    case "html":
      return (await import("../documents/html.js")).readHtml(bytes.toString(), name);
    case "markdown":
      return (await import("../documents/markdown.js")).readMarkdown(bytes.toString(), name, onNote);
    case "srt":
    case "vtt":
      return (await import("../documents/subtitles.js")).readSubtitles(bytes.toString(), name);
    case "eml":
      return (await import("../documents/email.js")).readEmail(bytes, name, onNote);
    case "docx":
      return (await import("../documents/docx.js")).readDocx(bytes, name);
    case "pdf":
      return (await import("../documents/pdf/read-pdf.js")).readPdf(bytes, name, onNote);
    case "xlsx":
      return (await import("../table/excel-sheet.js")).sheetOf(bytes, name, task.choice, onNote);
  }
}
