import { expect, test } from "vitest";
import { Database } from "../../src/store/database.js";
import { raw } from "../../src/store/sql.js";
import { Store } from "../../src/store/store.js";
import { FORMAT_1_STORE } from "../support/store.js";

test("statements that began just before a database was closed still give their rows", async () => {
  for (let round = 0; round < 20; round++) {
    const database = await Database.open({});
    // There are more of them than threads, so some are not yet connected when it is closed.
    const numbers = Array.from({ length: 16 }, (_, number) => number);
    const answers = numbers.map((number) => database.all(raw(`SELECT ${number} AS number`)));
    database.close();
    expect(await Promise.all(answers)).toEqual(numbers.map((number) => [{ number }]));
  }
});

test("a closed store says so, to a question under way and to a later one", async () => {
  const store = await Store.open(FORMAT_1_STORE);
  const corpus = await store.corpus("reports");
  const underWay = corpus.instances();
  store.close();
  await expect(underWay).rejects.toMatchObject({ code: "STORE_CLOSED" });
  await expect(corpus.frameCounts()).rejects.toMatchObject({ code: "STORE_CLOSED" });
  store.close();
});
