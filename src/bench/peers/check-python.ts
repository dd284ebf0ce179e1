import { FramespanError } from "../../errors.js";
import { runPeer } from "../run-peer.js";

/** Which of the peers a Python can run. One that can run neither is an error. */
export async function checkPython(python: string): Promise<{ crf: boolean; t5: boolean }> {
  await runPeer("--python", python, ["-c", ""]);
  // Looking for a package is much quicker than importing it.
  const has = (name: string): Promise<boolean> => {
    const script = `from importlib.util import find_spec; assert find_spec("torch") and find_spec("${name}")`;
    return runPeer("--python", python, ["-c", script]).then(
      () => true,
      () => false,
    );
  };
  const [crf, t5] = await Promise.all([has("torchcrf"), has("transformers")]);
  if (crf || t5) return { crf, t5 };
  throw new FramespanError(
    "INVALID_OPTION",
    `Expected --python to name a Python that has torch, and pytorch-crf or transformers, but ${python} does not.`,
  );
}
