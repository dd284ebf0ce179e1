import { FramespanError } from "../errors.js";
import { loadLexicon } from "./bundle.js";
import { ENCODER_CRF } from "./encoder-crf/files.js";
import { STAGES, type Stage } from "./manifest.js";
import { SEMAFOR } from "./semafor/files.js";
import type { ModelHost, System, SystemContext } from "./system.js";
import { YANG_MITCHELL } from "./yang-mitchell/files.js";

/** Every system, by the name that a manifest gives. Each is loaded only when a bundle needs it. */
const SYSTEMS = new Map<string, () => Promise<{ load(context: SystemContext): Promise<System> }>>([
  [ENCODER_CRF, () => import("./encoder-crf/system.js")],
  [YANG_MITCHELL, () => import("./yang-mitchell/system.js")],
  [SEMAFOR, () => import("./semafor/system.js")],
]);

/**
 * Loads a bundle's system after those of its lenders.
 *
 * @param loaded The lenders loaded so far, by id, so that one that lends several stages is loaded once.
 */
export async function loadSystem(
  context: Pick<SystemContext, "bundle" | "lexicon" | "decoders">,
  host: ModelHost,
  loaded: Map<string, SystemContext["lenders"][Stage]> = new Map(),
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
    if (!loaded.has(bundle.id)) {
      const lexicon = await loadLexicon(bundle, host(bundle).readBytes);
      loaded.set(bundle.id, {
        lexicon,
        system: await loadSystem({ ...context, bundle, lexicon }, host, loaded),
      });
    }
    lenders[stage] = loaded.get(bundle.id)!;
  }
  return (await system()).load({ ...context, ...host(context.bundle), lenders });
}
