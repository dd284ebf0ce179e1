import { type DecoderName, Decoders } from "../decode/index.js";
import { type Bundle, loadLexicon } from "../models/bundle.js";
import type { ModelHost, System } from "../models/system.js";
import { loadSystem } from "../models/systems.js";
import { Analyser } from "./analyser.js";
import { type JointDecoder, type PackedDecoder, packedDecoderOf } from "./joint-decoder.js";

/** Wrappers around the parts of an analyser, with which a benchmark times them or records their input. */
export interface AnalyserTaps {
  /** Wraps the WASM decoders that the system calls. */
  decoders?(decoders: Decoders): Decoders;
  jointDecoder?(decoder: PackedDecoder): PackedDecoder;
  system?(system: System): System;
}

/**
 * Loads a bundle's networks and the WASM decoders where the sentences will be analysed, which is usually a worker.
 *
 * @param decoder The name of one of our joint decoders, or a user's own.
 */
export async function loadAnalyser(
  bundle: Bundle,
  host: ModelHost,
  decoder: DecoderName | JointDecoder,
  taps: AnalyserTaps = {},
): Promise<Analyser> {
  const lexicon = await loadLexicon(bundle, host(bundle).readBytes);
  const decoders = await Decoders.load();
  const jointDecoder = packedDecoderOf(decoder, decoders);
  const system = await loadSystem({ bundle, lexicon, decoders: taps.decoders?.(decoders) ?? decoders }, host);
  return new Analyser(
    taps.system?.(system) ?? system,
    taps.jointDecoder?.(jointDecoder) ?? jointDecoder,
    bundle.manifest.decoding,
    lexicon,
  );
}
