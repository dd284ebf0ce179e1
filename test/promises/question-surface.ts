import { z } from "zod";
import { QUESTIONS } from "../../src/store/query/arguments.js";

type Shape = z.core.JSONSchema.JSONSchema;

/** A line for each thing that a question of `framespan/store` takes, and for the keys that it must be given. */
export function questionSurface(): string[] {
  return Object.entries(QUESTIONS).flatMap(([name, schema]) =>
    // The filter is the same in every question, so it is listed once.
    linesOf(name, z.toJSONSchema(schema, { io: "input" })).map(
      (line) => `question ${line.replace(/^\w+\.(?=where\b.*[.[])/, "*.")}`,
    ),
  );
}

function linesOf(path: string, { type, anyOf, items, properties, required, enum: values }: Shape): string[] {
  if (anyOf) return anyOf.flatMap((each) => linesOf(path, each));
  if (items) return linesOf(`${path}[]`, items as Shape);
  if (!properties) return (values ?? [type].flat()).map((each) => `${path}: ${each}`);
  return [
    `${path} needs: ${required?.join(" ") ?? ""}`.trim(),
    ...Object.entries(properties).flatMap(([key, each]) => linesOf(`${path}.${key}`, each as Shape)),
  ];
}
