import { FramespanError } from "../errors.js";
import { ENCODER_CRF } from "./encoder-crf/files.js";
import type { System, SystemContext } from "./system.js";

/** Every system, by the name that a manifest gives. Each is loaded only when a bundle needs it. */
const SYSTEMS = new Map<string, () => Promise<{ load(context: SystemContext): Promise<System> }>>([
  [ENCODER_CRF, () => import("./encoder-crf/system.js")],
]);

export async function loadSystem(context: SystemContext): Promise<System> {
  const { folder, manifest } = context.bundle;
  const system = SYSTEMS.get(manifest.system);
  if (!system) {
    throw new FramespanError(
      "BUNDLE_UNSUPPORTED",
      `The bundle at ${folder} is for the system "${manifest.system}", but this framespan has only: ${[...SYSTEMS.keys()].join(", ")}.`,
    );
  }
  return (await system()).load(context);
}
