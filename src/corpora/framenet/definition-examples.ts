import type { AnnotatedSentence } from "../annotation.js";
import { frameProseOf } from "./read-frame-prose.js";
import type { Release } from "./release.js";
import { elementsOf } from "./xml.js";

/**
 * The sentences that illustrate the definitions of frames and roles. They are all that FrameNet has for many
 * frames. One that marks a single role is taken as unfinished, since it may show only the role being defined.
 */
export async function readDefinitionExamples(release: Release): Promise<AnnotatedSentence[]> {
  const sentences = new Map<string, AnnotatedSentence>();
  for (const path of release.list("frame")) {
    for await (const element of elementsOf(release, path, "frame")) {
      const prose = frameProseOf(element);
      for (const { text, ...instance } of [prose, ...prose.roles.values()].flatMap((part) => part.examples)) {
        const id = `${instance.frame} ${text}`;
        const known = sentences.get(id)?.frames[0]?.arguments.length ?? -1;
        if (instance.target.length === 0 || instance.arguments.length <= known) continue;
        const frames = [
          instance.arguments.length > 1 ? instance : { ...instance, unfinished: true as const },
        ];
        sentences.set(id, { id, text, frames });
      }
    }
  }
  return [...sentences.values()];
}
