import type { Offsets } from "../text/span.js";
import type { SpanGroup } from "./system.js";

/**
 * Collects a target's candidate spans: every span in the CRF's k best paths under any of its frames (Yang and
 * Mitchell 2017, Section 7.2).
 */
export class CandidateSpans {
  readonly spans: Offsets[] = [];

  /**
   * Adds the spans of one frame's paths, and returns each set of two or more spans that share a role within
   * one path.
   */
  add(paths: readonly { spans: readonly (Offsets & { role: number })[] }[]): SpanGroup[] {
    const groups = new Map<string, SpanGroup>();
    for (const path of paths) {
      const places = path.spans.map((span) => this.#placeOf(span));
      for (let index = 0; index < places.length; index++) {
        const { role } = path.spans[index]!;
        let later = index + 1;
        while (later < places.length && path.spans[later]!.role !== role) later++;
        if (later === places.length) continue;
        const spans = places.filter((_, other) => path.spans[other]!.role === role);
        groups.set(`${role} ${spans}`, { role, spans });
      }
    }
    return [...groups.values()];
  }

  #placeOf({ start, end }: Offsets): number {
    const { spans } = this;
    for (let place = 0; place < spans.length; place++)
      if (spans[place]!.start === start && spans[place]!.end === end) return place;
    return spans.push({ start, end }) - 1;
  }
}
