import { percent, spaced } from "../ui/format.js";
import {
  fieldKeyOf,
  linkToQuestion,
  type Question,
  ROLE_TESTS,
  removing,
  roleSettingOf,
  type Setting,
} from "./question.js";

/** Every condition in force, each a link that takes it away. */
export function ActiveFilters({ question }: { question: Question }) {
  const conditions = question.filter((setting) => wordingOf(setting) !== null);
  return (
    <nav className="chips active-filters" aria-label="Filters in force">
      {conditions.length === 0 && "Showing every frame. Select a bar, or add a filter."}
      {conditions.map((setting) => (
        <a
          key={setting.join("=")}
          href={linkToQuestion(removing(question, setting))}
          aria-label={`Remove ${wordingOf(setting)}`}
        >
          {wordingOf(setting)}
        </a>
      ))}
    </nav>
  );
}

/** A setting in words, or null if it only changes how things are shown. */
function wordingOf([key, value]: Setting): string | null {
  const about = fieldKeyOf(key);
  if (about?.test === "missing") return `No ${about.field}`;
  if (about) return `${about.field}${{ min: " from", max: " to" }[about.test] ?? ":"} ${value}`;
  switch (key) {
    case "frame":
      return spaced(value);
    case "descendants":
      return value === "yes" ? "With frames that inherit" : null;
    case "unit":
      return value;
    case "role": {
      const { role, test, words } = roleSettingOf(value);
      if (test === "head") return `${spaced(role)}: ${words}`;
      if (test === "contains") return `${spaced(role)} contains “${words}”`;
      return `${spaced(role)} ${test === "unsaid" ? ROLE_TESTS.unsaid : ROLE_TESTS.filled}`;
    }
    case "negated":
      return value === "yes" ? "Negated" : "Not negated";
    case "modal":
      return value === "yes" ? "With a modal" : "With no modal";
    case "voice":
      return `Voice: ${value}`;
    case "minConfidence":
      return `Confidence from ${percent(Number(value) || 0)}`;
    default:
      return null;
  }
}
