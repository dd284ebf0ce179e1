import { Decoders } from "../decode/index.js";
import { type Bundle, readLexicon } from "../models/bundle.js";
import { loadSystem } from "../models/systems.js";
import type { Device } from "../runtime/device.js";
import { Analyser } from "./analyser.js";
import { loadJointDecoder } from "./joint-decoder.js";

export interface AnalyserSetup {
  bundle: Bundle;
  device: Device;
  decoder: string;
}

/** Loads a bundle's networks and the decoders into this process. */
export async function loadAnalyser({ bundle, device, decoder }: AnalyserSetup): Promise<Analyser> {
  const lexicon = await readLexicon(bundle);
  const decoders = await Decoders.load();
  const jointDecoder = await loadJointDecoder(decoder, decoders);
  const system = await loadSystem({ bundle, lexicon, decoders, device });
  return new Analyser(system, jointDecoder, bundle.manifest.decoding, lexicon);
}
