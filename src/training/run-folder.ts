import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { FramespanError } from "../errors.js";

const RECIPE_FILE = "recipe.json";
const CHECKPOINT_FILE = "checkpoint.pt";
const PREPARED_FILE = "prepared.json";

/** The folder that holds a run's examples and checkpoint, so that it can be resumed. */
export class RunFolder {
  private constructor(readonly path: string) {}

  /**
   * Opens or makes a run's folder. One whose checkpoint belongs to another recipe is refused, since resuming
   * would mix the two.
   */
  static async open(path: string, recipe: object): Promise<RunFolder> {
    const folder = new RunFolder(path);
    const wanted = `${JSON.stringify(recipe, null, 2)}\n`;
    const found = existsSync(join(path, RECIPE_FILE))
      ? await readFile(join(path, RECIPE_FILE), "utf8")
      : undefined;
    if (found === wanted) return folder;
    if (existsSync(join(path, CHECKPOINT_FILE))) {
      throw new FramespanError(
        "INVALID_OPTION",
        `${path} holds a run with other options (see its ${RECIPE_FILE}). Give the same options to resume it, or choose another --work-dir.`,
      );
    }
    await mkdir(path, { recursive: true });
    await folder.#write(PREPARED_FILE, "null");
    await folder.#write(RECIPE_FILE, wanted);
    return folder;
  }

  /**
   * Runs `prepare` and saves its result. If an earlier run finished it here, the saved result is returned
   * instead.
   */
  async prepared<Summary>(prepare: () => Promise<Summary>): Promise<Summary> {
    const earlier: Summary | null = JSON.parse(await readFile(join(this.path, PREPARED_FILE), "utf8"));
    const summary = earlier ?? (await prepare());
    await this.#write(PREPARED_FILE, JSON.stringify(summary));
    return summary;
  }

  async #write(name: string, content: string): Promise<void> {
    await writeFile(join(this.path, `${name}.part`), content);
    await rename(join(this.path, `${name}.part`), join(this.path, name));
  }
}
