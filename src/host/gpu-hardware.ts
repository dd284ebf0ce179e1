import { existsSync } from "node:fs";

/**
 * Whether an NVIDIA driver for Linux is installed, natively or under WSL. onnxruntime-node has CUDA only
 * there.
 */
export function hasNvidiaDriver(): boolean {
  return ["/proc/driver/nvidia", "/usr/lib/wsl/lib/libcuda.so"].some((path) => existsSync(path));
}

/**
 * Whether WebGPU may find a real GPU. On Linux a driver reaches one through these device files, so without
 * them any adapter is a software one. onnxruntime-node has no WebGPU for Linux on arm64 or for Intel Macs.
 */
export function mayHaveWebGpu(): boolean {
  const { platform, arch } = process;
  if (platform === "darwin") return arch === "arm64";
  if (platform !== "linux") return platform === "win32";
  return (
    arch === "x64" &&
    ["/dev/dri/renderD128", "/dev/dri/renderD129", "/dev/nvidiactl", "/dev/dxg"].some((path) =>
      existsSync(path),
    )
  );
}
