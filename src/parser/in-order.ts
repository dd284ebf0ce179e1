const ignore = (): void => {};

/**
 * Maps a stream with several items under way at once, and yields the results in the stream's order. A result
 * is yielded as soon as it is ready, even while the next item has not come. If the stream fails, the results
 * of the items before the failure come first.
 *
 * @param weigh An item's share of the read-ahead. Reading pauses while the items not yet yielded weigh 1 or
 * more together, but two may always be under way.
 */
export async function* mapInOrder<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  work: (item: Item) => Promise<Result>,
  weigh: (item: Item) => number,
  signal?: AbortSignal,
): AsyncGenerator<Result> {
  const underWay: { result: Promise<Result>; weight: number }[] = [];
  let wakeReader = ignore;
  let wakeWriter = ignore;
  let load = 0;
  let isOver = false;

  const reading = (async () => {
    for await (const item of items) {
      if (isOver) return;
      const result = work(item);
      // The rejection is rethrown when this result is awaited below. Until then it must not count as
      // unhandled.
      result.catch(ignore);
      underWay.push({ result, weight: weigh(item) });
      load += underWay.at(-1)!.weight;
      wakeWriter();
      while (!isOver && underWay.length > 1 && load >= 1) {
        await new Promise<void>((resolve) => (wakeReader = resolve));
      }
    }
  })();
  void reading.catch(ignore).then(() => {
    isOver = true;
    wakeWriter();
  });

  const onAbort = (): void => wakeWriter();
  signal?.addEventListener("abort", onAbort);

  try {
    while (!isOver || underWay.length > 0) {
      signal?.throwIfAborted();
      if (underWay[0]) {
        const result = await underWay[0].result;
        load -= underWay.shift()!.weight;
        wakeReader();
        yield result;
      } else {
        await new Promise<void>((resolve) => (wakeWriter = resolve));
      }
    }
    await reading;
  } finally {
    signal?.removeEventListener("abort", onAbort);
    isOver = true;
    wakeReader();
  }
}
