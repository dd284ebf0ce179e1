/** One value a line, with typed arrays as plain ones. */
export function jsonLines(values: readonly object[]): string {
  const plain = (_key: string, value: unknown): unknown =>
    ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value;
  return values.map((value) => `${JSON.stringify(value, plain)}\n`).join("");
}
