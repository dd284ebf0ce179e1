import { number } from "./format.js";

/** The foot of a card whose list goes on. */
export function ShowMore({ left, onClick }: { left: number; onClick(): void }) {
  if (left <= 0) return null;
  return (
    <div className="card-foot">
      <button type="button" onClick={onClick}>
        Show more ({number(left)} left)
      </button>
    </div>
  );
}
