import { number } from "./format.js";

/** The control at the foot of a card that shows more of its list. */
export function ShowMore({ name, left, onClick }: { name?: string; left: number; onClick(): void }) {
  if (left <= 0) return null;
  return (
    <div className="card-foot">
      <button type="button" data-name={`more ${name}`} onClick={onClick}>
        Show more ({number(left)} left)
      </button>
    </div>
  );
}
