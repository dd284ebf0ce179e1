import { readFileSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { assessAnswer, type JointAnswer } from "../decode/assess-answer.js";
import { copyProblem } from "../decode/copy-problem.js";
import { DECODER_NAMES, type DecoderName, type JointProblem } from "../decode/index.js";
import { FramespanError, messageOf } from "../errors.js";
import type { Manifest } from "../models/manifest.js";
import type { JointDecoder } from "../parser/joint-decoder.js";
import { sha256 } from "../sha256.js";
import { validate } from "../validate.js";

/** A joint decoder that a user wrote, loaded from a JavaScript module. */
export interface DecoderModule {
  /**
   * Calls the module on a copy of the problem, and throws if its answer is malformed or breaks a constraint.
   */
  checked: JointDecoder;
  /** Calls the module with no copy and no check of its answer, for benchmarks. */
  unchecked(problem: JointProblem): unknown;
  /** As `checked`, but on a copy that the module has been given before, and may remember or have changed. */
  checkedAgain(problem: JointProblem, copy: JointProblem): JointAnswer;
}

const answerSchema = z.object({
  targets: z.array(z.object({ frame: z.int(), candidates: z.array(z.int()) })),
});

export function isDecoderName(name: string): name is DecoderName {
  return DECODER_NAMES.includes(name as DecoderName);
}

/** The decoder that a bundle runs with, given the one that the user names, if any. A module's path comes back absolute. */
export function chooseDecoder({ decoding }: Manifest, named: string | undefined): string {
  const decoder = named ?? decoding.decoder ?? "joint";
  if (isDecoderName(decoder)) return decoder;
  if (statSync(decoder, { throwIfNoEntry: false })?.isFile()) return resolve(decoder);
  throw new FramespanError(
    "INVALID_OPTION",
    `Expected a decoder (${DECODER_NAMES.join(", ")}) or the path of a module, but got "${decoder}", and there is no file ${resolve(decoder)}.`,
  );
}

/** How a store identifies a decoder: by its name, or for a module as `<file name>@<hash of the file>`. */
export function decoderIdOf(decoder: string): string {
  return isDecoderName(decoder)
    ? decoder
    : `${basename(decoder)}@${sha256(readFileSync(decoder)).slice(0, 12)}`;
}

export async function loadDecoderModule(path: string): Promise<DecoderModule> {
  const failure = (what: string, cause?: unknown): FramespanError =>
    new FramespanError("INVALID_OPTION", `The decoder ${path} ${what}`, { cause });
  const url = pathToFileURL(path).href;
  const { default: decode } = await import(url).catch((error: unknown) => {
    throw failure(`cannot be loaded: ${messageOf(error)}`, error);
  });
  if (typeof decode !== "function") throw failure("must have a function as its default export.");

  const unchecked = (problem: JointProblem): unknown => {
    try {
      return decode(problem);
    } catch (error) {
      throw failure(`threw an error${lineIn(error, url)}: ${messageOf(error)}`, error);
    }
  };
  const check = (problem: JointProblem, given: unknown, when = ""): JointAnswer => {
    if (given instanceof Promise) {
      // Left alone, its rejection would end the process before the error below is reported.
      given.catch(() => {});
      throw failure("gave a promise, but it must answer synchronously.");
    }
    const answer = validate(answerSchema, given, (fault) =>
      failure(`gave a malformed answer${when}: ${fault}.`),
    );
    const { fault } = assessAnswer(problem, answer);
    if (fault) throw failure(`gave an infeasible answer${when}: ${fault}.`);
    return answer;
  };
  return {
    checked: (problem) => check(problem, unchecked(withListsFixed(copyProblem(problem)))),
    unchecked,
    checkedAgain: (problem, copy) => check(problem, unchecked(copy), " to a problem that it had seen before"),
  };
}

/**
 * Freezes a problem's lists. An answer holds indices into them, so a module that sorted one in place would
 * silently choose the wrong items.
 */
function withListsFixed(problem: JointProblem): JointProblem {
  for (const { frames } of Object.freeze(problem.targets))
    for (const { candidates } of Object.freeze(frames)) Object.freeze(candidates);
  return problem;
}

/** Where in a module an error arose, if its stack says. */
function lineIn(error: unknown, url: string): string {
  const line = Number.parseInt((error as Error | undefined)?.stack?.split(`${url}:`)[1] ?? "", 10);
  return line ? ` on line ${line}` : "";
}
