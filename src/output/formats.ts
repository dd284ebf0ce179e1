import type { Output, OutputOptions } from "./output.js";

/** Every output format, by the name that `--format` takes. Each is imported only when it is asked for. */
export const OUTPUTS = {
  pretty: async ({ colour }) => (await import("./terminal.js")).terminalOutput(colour),
  jsonl: async ({ offsets }) => (await import("./json-lines.js")).jsonLinesOutput(offsets),
  csv: async (options) => (await import("./csv.js")).csvOutput(options),
  html: async () => (await import("./html.js")).htmlOutput(),
  semafor: async (options) => (await import("./semafor.js")).semaforOutput(options),
  conll09: async (options) => (await import("./conll09.js")).conll09Output(options),
} satisfies Record<string, (options: OutputOptions) => Promise<Output>>;

export type OutputFormat = keyof typeof OUTPUTS;
