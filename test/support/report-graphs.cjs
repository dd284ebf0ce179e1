// Preloaded with --require, this writes a line to standard error for each ONNX file that a process loads: the
// package that loads it, and the file's name.
const Module = require("node:module");
const { basename } = require("node:path");

const { require: plainRequire } = Module.prototype;
const watched = new Set();

Module.prototype.require = function (name) {
  const exports = plainRequire.call(this, name);
  if (!name.startsWith("onnxruntime-node") || watched.has(name)) return exports;
  watched.add(name);
  const { InferenceSession } = exports;
  const { create } = InferenceSession;
  InferenceSession.create = (path, options) => {
    process.stderr.write(`${name} ${basename(path)}\n`);
    return create.call(InferenceSession, path, options);
  };
  return exports;
};
