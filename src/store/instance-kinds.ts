// An instance's kind is its combination of negation, modality, voice and factuality. The column `frame_kinds` of
// `sentences` has a bit for each kind of each frame, so that those filters can count pairs of frames with no join.
import { HAPPENED } from "../output/remarks.js";
import type { FrameInstance } from "../parser/document.js";

export interface Kind extends Pick<FrameInstance, "negated" | "voice"> {
  hasModal: boolean;
  happened: boolean | null;
}

const VOICES = [null, "active", "passive"] as const;
const ANSWERS = [null, false, true] as const;

/** Every kind, in the order of the bits. */
const KINDS: Kind[] = ANSWERS.flatMap((happened) =>
  VOICES.flatMap((voice) =>
    [false, true].flatMap((hasModal) =>
      [false, true].map((negated) => ({ negated, hasModal, voice, happened })),
    ),
  ),
);

/** The bits of the kinds that have all the given values. */
export function bitsOfKinds(wanted: { [Key in keyof Kind]?: Kind[Key] | undefined }): number {
  const keys = ["negated", "hasModal", "voice", "happened"] as const;
  const fits = (kind: Kind): boolean =>
    keys.every((key) => wanted[key] === undefined || wanted[key] === kind[key]);
  return KINDS.reduce((bits, kind, place) => bits + (fits(kind) ? 2 ** place : 0), 0);
}

/** The bits of the kinds of some instances. */
export function bitsOfInstances(instances: readonly FrameInstance[]): number {
  const places = instances.map(({ negated, modal, voice, happened }) => {
    const answer = ANSWERS.indexOf(happened === null ? null : happened >= HAPPENED);
    return 12 * answer + 4 * VOICES.indexOf(voice) + 2 * Number(modal !== null) + Number(negated);
  });
  return [...new Set(places)].reduce((bits, place) => bits + 2 ** place, 0);
}
