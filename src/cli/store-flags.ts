import { InvalidArgumentError, Option } from "commander";

export interface CorpusFlags {
  store: string;
  corpus: string;
}

export function storeOption(description = "the store's folder"): Option {
  return new Option("--store <folder>", description).env("FRAMESPAN_STORE").makeOptionMandatory();
}

export function corpusOption(): Option {
  return new Option("--corpus <name>", "the corpus's name in the store").makeOptionMandatory();
}

export function queueOption(description: string): Option {
  return new Option("--queue <url>", description).argParser((url) => {
    if (URL.canParse(url) && /^rediss?:\/\/./.test(url)) return url;
    throw new InvalidArgumentError("Expected an address such as redis://localhost:6379.");
  });
}

export function counted(count: number, thing: string): string {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}
