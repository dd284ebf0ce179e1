import type { JointProblem, PackedProblems } from "../decode/index.js";
import { ProblemPacker } from "../decode/problem-packer.js";
import { type PackedAnswer, unpackProblem } from "../decode/unpack.js";
import type { Decoding } from "../models/manifest.js";
import type { ScoredSpans } from "../models/system.js";
import { byPosition, type Offsets } from "../text/span.js";
import type { AnalysedArgument } from "./analysis.js";
import type { FrameRules } from "./joint-problem.js";

/** The floor on a probability before its logarithm is taken, so that one that underflowed to 0 stays finite. */
const SMALLEST = 1e-9;

/** The share of its probability that a span gains by a role that no span is likely to have. It yields to any other. */
const LAST_RESORT = 1e-3;

/** What was chosen for a target: the place of a frame among its own, and some of that frame's candidates. */
export interface Choice {
  frame: number;
  candidates: AnalysedArgument[];
}

/** A joint problem, written straight into packed tables from a system's probabilities. Its tables are reused. */
export class WeighedProblem {
  readonly #packer = new ProblemPacker();
  /** For each row of the frames' table. */
  #rules: FrameRules[] = [];
  /** For each row of the candidates' table, with the place of its target. */
  #candidates: (AnalysedArgument & { target: number })[] = [];
  #targetCount = 0;

  constructor(private readonly decoding: Pick<Decoding, "objective" | "emptyRoleWeight">) {
    this.clear();
  }

  /** Good until the next `clear`. */
  get packed(): PackedProblems {
    return this.#packer.packed;
  }

  toObjects(): JointProblem {
    return unpackProblem(this.packed, this.#rules);
  }

  clear(): void {
    this.#packer.clear();
    this.#packer.addProblem();
    this.#rules = [];
    this.#candidates = [];
    this.#targetCount = 0;
  }

  addTarget(): void {
    this.#packer.addTarget();
    this.#targetCount++;
  }

  /**
   * Gives the last target a frame, with the weights of Equation 8. The empty role gets no variables of its own: the
   * frame's score assumes that every span is empty, and a candidate's score is the gain from giving its spans a
   * role. A candidate with no gain could never be chosen, and is left out.
   */
  addFrame(
    frameProbability: number,
    rules: FrameRules,
    spans: readonly Offsets[],
    { probabilities, groups }: ScoredSpans["frames"][number],
  ): void {
    const { objective, emptyRoleWeight } = this.decoding;
    const { roles } = rules;
    const log = (probability: number): number => Math.log(Math.max(probability, SMALLEST));
    const worth = objective === "logarithms" ? log : (probability: number) => frameProbability * probability;
    const width = roles.length + 1;
    const filled = (span: number, role: number): number => probabilities[span * width + role + 1]!;
    const empty = (span: number): number => emptyRoleWeight * probabilities[span * width]!;
    const offer = (role: number, places: readonly number[], fixedGain?: number): void => {
      const pieces = places.map((span) => spans[span]!).sort(byPosition);
      let [gain, probability] = [0, Infinity];
      for (const span of places) {
        gain = gain + worth(filled(span, role)) - worth(empty(span));
        probability = Math.min(probability, filled(span, role));
      }
      this.#packer.addCandidate(role, roles[role]!, pieces, fixedGain ?? gain);
      this.#candidates.push({ role, probability, spans: pieces, target: this.#targetCount - 1 });
    };

    let score = objective === "logarithms" ? log(frameProbability) : 0;
    for (let span = 0; span < spans.length; span++) score += worth(empty(span));
    this.#packer.addFrame(score, rules.excludes);
    this.#rules.push(rules);
    for (let span = 0; span < spans.length; span++) {
      const toBeat = empty(span);
      for (let role = 0; role < roles.length; role++) if (filled(span, role) > toBeat) offer(role, [span]);
    }
    for (let role = 0; rules.fillsLikelyRoles && role < roles.length; role++) {
      if (!roles[role]!.core) continue;
      let [total, isOffered] = [0, false];
      for (let span = 0; span < spans.length; span++) {
        total += filled(span, role);
        isOffered ||= filled(span, role) > empty(span);
      }
      if (isOffered || total < 0.5) continue;
      for (let span = 0; span < spans.length; span++)
        if (filled(span, role) > total / 5) offer(role, [span], LAST_RESORT * filled(span, role));
    }
    // A core role can be chosen only once, so spans that fill it together are offered as one candidate. Other
    // roles may repeat, and need no such groups.
    for (const { role, spans: places } of groups) {
      if (roles[role]!.core && places.every((span) => filled(span, role) > empty(span))) offer(role, places);
    }
  }

  /** What an answer chooses for each target. A candidate's probability is that of its least likely span. */
  read({ frames, chosen }: PackedAnswer): Choice[] {
    const choices: Choice[] = [];
    for (const frame of frames) choices.push({ frame, candidates: [] });
    for (let row = 0; row < chosen.length; row++) {
      if (chosen[row] === 0) continue;
      const { target, role, probability, spans } = this.#candidates[row]!;
      choices[target]!.candidates.push({ role, probability, spans });
    }
    return choices;
  }
}
