import { join } from "node:path";

function setting(name: string, what: string): string {
  const folder = process.env[name];
  if (!folder) throw new Error(`Set ${name} to ${what}.`);
  return folder;
}

export const corpus = (name: string) =>
  join(setting("FRAMESPAN_DATA", "the folder that holds the corpora"), name);

export const scoringFile = (name: string) =>
  join(setting("FRAMESPAN_SCORING", "the folder of the official scorer's reference results"), name);
