import { FramespanError } from "../errors.js";
import { readLexicon } from "./bundle.js";
import { ENCODER_CRF } from "./encoder-crf/files.js";
import { STAGES } from "./manifest.js";
import { SEMAFOR } from "./semafor/files.js";
import type { System, SystemContext } from "./system.js";
import { YANG_MITCHELL } from "./yang-mitchell/files.js";

/** Every system, by the name that a manifest gives. Each is loaded only when a bundle needs it. */
const SYSTEMS = new Map<string, () => Promise<{ load(context: SystemContext): Promise<System> }>>([
  [ENCODER_CRF, () => import("./encoder-crf/system.js")],
  [YANG_MITCHELL, () => import("./yang-mitchell/system.js")],
  [SEMAFOR, () => import("./semafor/system.js")],
]);

/** Loads a bundle's system after those of its lenders. A bundle that lends several stages is loaded once. */
export async function loadSystem(
  context: Omit<SystemContext, "lenders">,
  loaded: Map<string, System> = new Map(),
): Promise<System> {
  const { folder, manifest } = context.bundle;
  const system = SYSTEMS.get(manifest.system);
  if (!system) {
    throw new FramespanError(
      "BUNDLE_UNSUPPORTED",
      `The bundle at ${folder} is for the system "${manifest.system}", but this framespan has only: ${[...SYSTEMS.keys()].join(", ")}.`,
    );
  }
  const lenders: SystemContext["lenders"] = {};
  for (const stage of STAGES) {
    const bundle = context.bundle.lenders[stage];
    if (!bundle) continue;
    if (!loaded.has(bundle.id))
      loaded.set(
        bundle.id,
        await loadSystem({ ...context, bundle, lexicon: await readLexicon(bundle) }, loaded),
      );
    lenders[stage] = loaded.get(bundle.id)!;
  }
  return (await system()).load({ ...context, lenders });
}
