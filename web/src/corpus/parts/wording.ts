import { spaced } from "../../ui/format.js";

/** Text within a longer string. The two marks keep a right-to-left phrase from changing places with its neighbours. */
export const isolated = (text: string) =>
  /[\u0590-\u08ff\ufb1d-\ufeff]/.test(text) ? `\u2068${text}\u2069` : text;

export const quoted = (text: string) => `“${isolated(text)}”`;

const PLAIN_ROLES: Record<string, string> = { ARG0: "who", ARG1: "what" };

/** A few words for a role of a roleset: "agent" for "agent, entity acquiring something". */
export function roleWording({ name, description }: { name: string; description: string }): string {
  return (
    description
      .split(/[,;(:]/)[0]!
      .trim()
      .toLowerCase() ||
    (PLAIN_ROLES[name] ?? "other party")
  );
}

/** A roleset as its word. A sense other than the first keeps its number: "give up", "run (2)". */
export function rolesetWording(id: string): string {
  const [, lemma = id, sense = ""] = /^(.*)\.(\w+)$/.exec(id) ?? [];
  return spaced(lemma) + (Number(sense) > 1 ? ` (${Number(sense)})` : "");
}

/** Whether a role of a roleset is a party to the event, and not a circumstance such as its time. */
export const isParty = (role: string) => /^ARG\d$/.test(role);
