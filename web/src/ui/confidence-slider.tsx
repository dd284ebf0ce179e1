import { useDraft } from "../state/use-draft.js";
import { percent } from "./format.js";

export function ConfidenceSlider({ value, onChange }: { value: number; onChange(value: number): void }) {
  const [draft, setDraft] = useDraft("minConfidence", String(value), (moved) => onChange(Number(moved)));
  return (
    <label className="slider">
      <span>Minimum confidence</span>
      <input
        type="range"
        min={0}
        max={0.95}
        step={0.05}
        value={draft}
        aria-valuetext={percent(Number(draft))}
        onChange={(event) => setDraft(event.target.value)}
      />
      <span aria-hidden>{percent(Number(draft))}</span>
    </label>
  );
}
