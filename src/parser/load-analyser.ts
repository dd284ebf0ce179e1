import { Decoders } from "../decode/index.js";
import { type Bundle, readLexicon } from "../models/bundle.js";
import type { System } from "../models/system.js";
import { loadSystem } from "../models/systems.js";
import type { Device } from "../runtime/device.js";
import { Analyser } from "./analyser.js";
import { type JointDecoder, loadJointDecoder } from "./joint-decoder.js";

export interface AnalyserSetup {
  bundle: Bundle;
  device: Device;
  /** As `chooseDecoder` gives it. */
  decoder: string;
}

/** Each wraps one part of an analyser, to time it or to record what it is given. */
export interface AnalyserTaps {
  /** The decoders that the system calls. */
  decoders?(decoders: Decoders): Decoders;
  jointDecoder?(decoder: JointDecoder): JointDecoder;
  system?(system: System): System;
}

/** Loads a bundle's networks and the decoders into this process. */
export async function loadAnalyser(
  { bundle, device, decoder }: AnalyserSetup,
  taps: AnalyserTaps = {},
): Promise<Analyser> {
  const lexicon = await readLexicon(bundle);
  const decoders = await Decoders.load();
  const jointDecoder = await loadJointDecoder(decoder, decoders);
  const system = await loadSystem({
    bundle,
    lexicon,
    decoders: taps.decoders?.(decoders) ?? decoders,
    device,
  });
  return new Analyser(
    taps.system?.(system) ?? system,
    taps.jointDecoder?.(jointDecoder) ?? jointDecoder,
    bundle.manifest.decoding,
    lexicon,
  );
}
