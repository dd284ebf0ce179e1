// Preloaded with --require, this gives onnxruntime-node a pretend WebGPU device, which runs on the CPU.
// FAKE_GPU names what is wrong with it, if anything. FAKE_GPU_LOG is a file that gets a line for each event.
const { appendFileSync, existsSync, readFileSync } = require("node:fs");
const Module = require("node:module");
const { basename } = require("node:path");

const { FAKE_GPU: fault, FAKE_GPU_LOG: logFile } = process.env;
const log = (event) => logFile && appendFileSync(logFile, `${event}\n`);
const hasCrashed = () => existsSync(logFile ?? "") && readFileSync(logFile, "utf8").includes("crashed");

function bufferOf(tensor) {
  log("kept");
  return {
    location: "gpu-buffer",
    dims: tensor.dims,
    tensor,
    dispose() {
      this.tensor = undefined;
      log("freed");
    },
  };
}

async function run(session, network, feeds, locations) {
  if (fault === "lost" && network === "sequence")
    throw new Error("WebGPU device lost (1): the GPU was reset.");
  if (fault === "crash" && network === "sequence") {
    log("crashed");
    process.kill(process.pid, "SIGKILL");
  }
  if (fault === "small" && network === "encoder" && feeds.pieces.dims[0] > 2) {
    log("refused");
    throw new Error("WebGPU device error(3): out of memory");
  }
  const outputs = await session.run(
    Object.fromEntries(Object.entries(feeds).map(([name, feed]) => [name, feed.tensor ?? feed])),
  );
  for (const name in locations) outputs[name] = bufferOf(outputs[name]);
  return outputs;
}

const { require: plainRequire } = Module.prototype;
let isPatched = false;

Module.prototype.require = function (name) {
  const isCurrent = name === "onnxruntime-node";
  if (fault === "old system" ? isCurrent : fault === "musl" && name.startsWith("onnxruntime-node"))
    throw Object.assign(new Error("a shared library is missing"), { code: "ERR_DLOPEN_FAILED" });
  const exports = plainRequire.call(this, name);
  if (!isCurrent || isPatched) return exports;
  isPatched = true;
  const { InferenceSession } = exports;
  const create = InferenceSession.create.bind(InferenceSession);
  InferenceSession.create = async (path, { preferredOutputLocation, ...options }) => {
    if (options.executionProviders[0].name !== "webgpu") return create(path, options);
    if (fault === "absent" || hasCrashed())
      throw new Error("context.cc:129 Initialize() status == Success was false. No supported adapters\n");
    const session = await create(path, { ...options, executionProviders: ["cpu"] });
    return { run: (feeds) => run(session, basename(path).split(".")[0], feeds, preferredOutputLocation) };
  };
  return exports;
};
