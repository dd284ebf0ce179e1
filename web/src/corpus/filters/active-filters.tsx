import { isolated } from "../parts/wording.js";
import { linkToQuestion, type Question, removing, type Setting } from "../question.js";
import { type Field, useSelection } from "../selection.js";
import { fieldKeyOf, readSetting } from "./field-settings.js";
import { HAPPENED } from "./happened.js";

export interface Chip {
  text: string;
  /** The question without it, if more than its own setting must go. */
  without?: Question;
  isIgnored?: boolean;
}

/** Words a setting, unless it is no filter of the page. */
export type Wording = (setting: Setting) => Chip | undefined;

/** Every condition in force, each a link that takes it away. */
export function ActiveFilters({ wording, hasEvents }: { wording: Wording | undefined; hasEvents: boolean }) {
  const { question, fields } = useSelection();
  const chips = question.flatMap((setting) => {
    const [key, value] = setting;
    const chip =
      key === "happened" && hasEvents
        ? { text: HAPPENED[value] ?? HAPPENED.no! }
        : (fieldChip(setting, fields) ?? wording?.(setting));
    return chip ? [{ id: setting.join("="), without: removing(question, setting), ...chip }] : [];
  });
  if (chips.length === 0) return null;
  return (
    <nav className="chips active-filters" aria-label="Filters in force">
      {chips.map(({ id, text, without, isIgnored }) => (
        <a key={id} href={linkToQuestion(without)} aria-label={`Remove ${text}`} data-ignored={isIgnored}>
          {text}
        </a>
      ))}
    </nav>
  );
}

/** It has the value as it was read, so that "1,200" shows what it was taken for. */
function fieldChip(setting: Setting, fields: Field[]): Chip | undefined {
  const about = fieldKeyOf(setting[0]);
  if (!about) return undefined;
  const { value, problem } = readSetting(setting, fields);
  const [field, joint] = [isolated(about.field), { min: " from", max: " to" }[about.test] ?? ":"];
  const text =
    about.test === "missing" ? `No ${field}` : `${field}${joint} ${isolated(String(value ?? setting[1]))}`;
  return problem ? { text: `${text} is not applied. ${problem}`, isIgnored: true } : { text };
}
