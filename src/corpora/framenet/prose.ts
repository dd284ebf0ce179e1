import { LRUCache } from "lru-cache";
import { byPosition } from "../../text/span.js";
import { definitionOf } from "./markup.js";
import { type Example, type FrameProse, frameProseOf, type UnitProse } from "./read-frame-prose.js";
import { readUnitFile } from "./read-sentences.js";
import { type OpenRelease, openRelease, type ReleaseVersion } from "./release.js";
import { attributeOf, elementsOf } from "./xml.js";

/** How many units' examples stay in memory. */
const CACHED_UNITS = 200;

const TYPES_FILE = "semTypes.xml";

/**
 * The definitions and examples of a release, by name. Definitions are read at once. The examples take 700 MB,
 * so a unit's are read when they are asked for.
 */
export class Prose {
  readonly frames = new Map<string, FrameProse>();
  readonly semanticTypes = new Map<string, string>();
  readonly #examples = new LRUCache<UnitProse, Promise<Example[]>>({ max: CACHED_UNITS });

  private constructor(private readonly release: OpenRelease) {}

  static async open(path: string): Promise<Prose> {
    const prose = new Prose(await openRelease(path));
    try {
      await prose.#readDefinitions();
    } catch (error) {
      prose.close();
      throw error;
    }
    return prose;
  }

  get version(): ReleaseVersion {
    return this.release.version;
  }

  examplesOf(unit: UnitProse): Promise<Example[]> {
    const examples = this.#examples.get(unit) ?? this.#readExamples(unit);
    this.#examples.set(unit, examples);
    examples.catch(() => this.#examples.delete(unit));
    return examples;
  }

  close(): void {
    this.release.close();
  }

  // A string from the XML parser keeps its whole chunk of the file in memory, so what stays is cloned.
  async #readDefinitions(): Promise<void> {
    for (const path of this.release.list("frame")) {
      for await (const element of elementsOf(this.release, path, "frame")) {
        const [name, prose] = structuredClone([attributeOf(element, "name"), frameProseOf(element)] as const);
        this.frames.set(name, prose);
      }
    }
    if (!this.release.has(TYPES_FILE)) return;
    for await (const element of elementsOf(this.release, TYPES_FILE, "semType")) {
      this.semanticTypes.set(attributeOf(element, "name"), definitionOf(element));
    }
  }

  async #readExamples({ path }: UnitProse): Promise<Example[]> {
    if (!this.release.has(path)) return [];
    const examples: Example[] = [];
    for await (const { text, frames } of readUnitFile(this.release, path)) {
      for (const instance of frames) {
        instance.arguments.sort((left, right) => byPosition(left.spans[0]!, right.spans[0]!));
        examples.push({ ...instance, text });
      }
    }
    return structuredClone(examples);
  }
}
