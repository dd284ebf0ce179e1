import { expect, test } from "vitest";
import { openBundle } from "../../src/host/open-bundle.js";
import { startAnalyser } from "../../src/host/start-analyser.js";
import { CPU } from "../../src/runtime/device.js";

test("a worker refuses a bundle whose files are no longer those that were opened", async () => {
  const bundle = await openBundle();
  bundle.manifest.files["weights.safetensors"] = "the checksum of earlier weights";
  await expect(startAnalyser({ bundle, device: CPU, decoder: "joint" })).rejects.toThrow(
    "replaced while in use",
  );
});
