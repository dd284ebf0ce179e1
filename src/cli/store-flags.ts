import { Option } from "commander";
import { FramespanError } from "../errors.js";
import { numberFrom } from "./options.js";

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

export function shardSecondsOption(): Option {
  return new Option(
    "--shard-seconds <seconds>",
    "how often the documents that have been parsed are committed (default: 20)",
  ).argParser(numberFrom("number", 0));
}

export function queueOption(description: string): Option {
  return new Option("--queue <url>", description).argParser((url) => {
    if (isRedisAddress(url)) return url;
    // Commander would print the value of an `InvalidArgumentError`, password and all.
    throw new FramespanError(
      "INVALID_OPTION",
      "Expected --queue to be an address such as redis://localhost:6379 or rediss://user:password@host:6380/0. In a password, write / as %2F, ? as %3F, # as %23 and % as %25.",
    );
  });
}

/** An `@` after the host means that a mark in the password ended the host early, which would then show part of the password. */
function isRedisAddress(text: string): boolean {
  try {
    const { username, password, hostname, pathname, search, hash } = new URL(text);
    decodeURIComponent(`${username}:${password}`);
    return (
      /^rediss?:\/\//.test(text) &&
      hostname !== "" &&
      /^\/?\d*\/?$/.test(pathname) &&
      !(search + hash).includes("@")
    );
  } catch {
    return false;
  }
}

export function counted(count: number, thing: string): string {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}
