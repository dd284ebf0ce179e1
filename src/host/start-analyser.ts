import type { Bundle } from "../models/bundle.js";
import type { Analyser } from "../parser/analyser.js";
import { type AnalyserTaps, loadAnalyser } from "../parser/load-analyser.js";
import type { Device } from "../runtime/device.js";
import { isDecoderName, loadDecoderModule } from "./decoder-module.js";
import { modelHostOn } from "./model-host.js";
import { expectUnchanged } from "./open-bundle.js";

/** What a worker process is sent, from which it loads its analyser. */
export interface AnalyserSetup {
  bundle: Bundle;
  device: Device;
  /** The name of one of our decoders or the path of a module, as `chooseDecoder` gives it. */
  decoder: string;
}

/** Loads an analyser into this process. */
export async function startAnalyser(
  { bundle, device, decoder }: AnalyserSetup,
  taps?: AnalyserTaps,
): Promise<Analyser> {
  await expectUnchanged(bundle);
  const jointDecoder = isDecoderName(decoder) ? decoder : (await loadDecoderModule(decoder)).checked;
  return loadAnalyser(bundle, modelHostOn(device), jointDecoder, taps);
}
