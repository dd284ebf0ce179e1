// Puts the compiled decoders into a module, so that they load with no file system and no network.
import { readFileSync, writeFileSync } from "node:fs";

const base64 = readFileSync(new URL("../build/decoders.wasm", import.meta.url), "base64");
writeFileSync(
  new URL("../src/decode/wasm.generated.ts", import.meta.url),
  `// Written by \`npm run build:wasm\` from assembly/.\nexport const WASM_BASE64: string = "${base64}";\n`,
);
