import type { CSSProperties } from "react";

export const percent = (confidence: number) => `${Math.round(confidence * 100)}%`;

export const number = (value: number) =>
  value.toLocaleString("en", value < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 1 });

/** A rate or a count. A large rate's decimals would only be noise. */
export const rounded = (value: number) => number(value < 100 ? value : Math.round(value));

/** A frame's or role's name with spaces for underscores, for where the API's `label` is not at hand. */
export const spaced = (name: string) => name.replaceAll("_", " ");

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

/** The hues of roles, ordered so that neighbours differ most. Colour is never the only sign of a role: a label stands beside it. */
const HUES = [265, 50, 175, 340, 130, 300, 225, 20, 85];

/** The style that gives an element the colours that theme.css derives from a hue. */
export const hue = (index: number) => ({ "--hue": HUES[index % HUES.length] }) as CSSProperties;
