export type Option = [value: string, text: string];

interface Props {
  label: string;
  /** What is in force. It is shown even if it is none of the options. */
  value: string;
  options: Option[];
  onChange(value: string): void;
}

export function Choice({ label, value, options, onChange }: Props) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
      {!options.some(([other]) => other === value) && <option>{value}</option>}
      {options.map(([other, text]) => (
        <option key={other} value={other}>
          {text}
        </option>
      ))}
    </select>
  );
}
