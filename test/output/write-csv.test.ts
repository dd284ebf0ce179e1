import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { csvLines } from "../../src/output/write-csv.js";

test.each(["=1+1", "+1", "-1+2", "@SUM(A1)", "\t=1", " =1", "＝1"])("%j is written as text", (cell) => {
  expect(parse(csvLines([[cell]]))).toEqual([[`'${cell}`]]);
});

test("numbers, booleans, blanks and awkward text keep their values", () => {
  expect(csvLines([[-1.5, false, null, 'a "b", c', "x;=1", "two\nlines", "a-b"]])).toBe(
    '-1.5,false,,"a ""b"", c","x;=1","two\nlines",a-b\n',
  );
});
