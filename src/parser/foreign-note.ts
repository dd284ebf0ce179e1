/** How many sentences of a run were not English, and the id of the first record that had one. */
export interface ForeignSentences {
  count: number;
  firstId: string;
}

/** Adds later sentences to a count. It stays undefined while there are none. */
export function addForeign(
  total: ForeignSentences | undefined,
  more: ForeignSentences | undefined,
): ForeignSentences | undefined {
  return total && more ? { ...total, count: total.count + more.count } : (total ?? more);
}

export function foreignAmong(
  sentences: readonly { english: boolean }[],
  id: string,
): ForeignSentences | undefined {
  const count = sentences.filter(({ english }) => !english).length;
  return count > 0 ? { count, firstId: id } : undefined;
}

export function foreignNote({ count, firstId }: ForeignSentences): string {
  return count === 1
    ? `A sentence of record ${firstId} is not English, so no frames were looked for in it.`
    : `${count.toLocaleString("en")} sentences are not English, so no frames were looked for in them. The first is in record ${firstId}.`;
}
