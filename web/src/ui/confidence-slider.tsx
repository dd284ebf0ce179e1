import { percent } from "./format.js";
import { useDraft } from "./use-draft.js";

export function ConfidenceSlider({ value, onChange }: { value: number; onChange(value: number): void }) {
  const [draft, setDraft] = useDraft(String(value), (moved) => onChange(Number(moved)));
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
