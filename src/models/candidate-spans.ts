import type { Offsets } from "../text/span.js";
import type { SpanGroup } from "./system.js";

/** Gathers a target's candidate spans from the CRF's best paths under each of its frames (Section 7.2). */
export class CandidateSpans {
  readonly spans: Offsets[] = [];

  /** Adds the paths of one frame. Gives the groups of spans that have the same role in one of those paths. */
  add(paths: readonly { spans: readonly (Offsets & { role: number })[] }[]): SpanGroup[] {
    const groups = new Map<string, SpanGroup>();
    for (const path of paths) {
      const places = path.spans.map((span) => this.#placeOf(span));
      for (const [index, { role }] of path.spans.entries()) {
        if (path.spans.findLastIndex((other) => other.role === role) === index) continue;
        const spans = places.filter((_, other) => path.spans[other]!.role === role);
        groups.set(`${role} ${spans}`, { role, spans });
      }
    }
    return [...groups.values()];
  }

  #placeOf({ start, end }: Offsets): number {
    const place = this.spans.findIndex((span) => span.start === start && span.end === end);
    return place >= 0 ? place : this.spans.push({ start, end }) - 1;
  }
}
