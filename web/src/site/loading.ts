import "./loading.css";
import type { SiteStatus } from "../../../src/site/protocol.js";

const bar = document.createElement("progress");
const words = document.createElement("span");
const label = Object.assign(document.createElement("label"), { className: "model-loading" });
label.append(words, bar);

/** Shows how much of the model has arrived, at the foot of the window. */
export function showLoading(status: SiteStatus): void {
  if (!status) {
    label.remove();
    return;
  }
  const [loaded, total] = [status.loaded, status.total].map((bytes) => Math.round(bytes / 1e6));
  words.textContent = `Loading the model: ${loaded} of ${total} MB. Your text stays in this tab.`;
  bar.value = status.loaded / status.total;
  if (!label.isConnected) document.body.append(label);
}
