import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Row } from "./row.ts";
import { TimeColumn } from "./times.ts";

function read(...cells: string[]): (number | null)[] {
  const column = new TimeColumn();
  const heading = { place: "a.csv, row 1", names: ["time"] };
  for (const [index, cell] of cells.entries()) {
    column.add(new Row(`a.csv, row ${index + 2}`, heading, [cell], new Map([["time", 0]])), "time");
  }
  return column.finish();
}

const MOMENT = Date.parse("2024-03-31T14:05:00Z");

describe("a column of times", () => {
  it.each([
    "2024-03-31T14:05:00.000Z",
    "2024-03-31 16:05:00+02",
    "2024-03-31 09:05 -05:00",
    "2024/3/31 14:05:00 UTC",
    "31.03.2024 14:05",
    "31/03/24 14:05",
    "3/31/2024 2:05 PM",
    "31-Mar-2024 14:05",
    "March 31, 2024 at 2:05 pm",
    "Sun, 31 Mar 2024 14:05:00 GMT",
    "45382.58680555556",
    "1711893900",
    "1711893900.0",
    "1,711,893,900",
    "1711893900000",
    "1711893900000000",
  ])("reads %s", (cell) => {
    expect(read(cell, "", "NA")).toEqual([MOMENT, null, null]);
  });

  it("reads what Intl writes in three countries, given one date that settles the order", () => {
    const seconds = fc.array(fc.integer({ min: 1e9, max: 2e9 }), { maxLength: 5 });
    fc.assert(
      fc.property(seconds, fc.constantFrom("en-GB", "en-US", "de-DE"), (drawn, locale) => {
        const times = [...drawn.map((second) => second * 1000), MOMENT];
        expect(read(...times.map((time) => new Date(time).toLocaleString(locale, { timeZone: "UTC" })))).toEqual(times);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it.each([
    [["01/02/2024", "03/04/2024"], 'a.csv, row 2: time is "01/02/2024", and no date shows whether the day'],
    [["13/02/2024", "02/13/2024"], 'with the day first, but a.csv, row 3: time is "02/13/2024"'],
    [["2024-02-30"], "which is not a time"],
    [["2024-02-03 25:00"], "which is not a time"],
    [["yesterday"], "which is not a time"],
    [["1.71E+12"], "a spreadsheet has rounded it"],
    [["45000", "2024-02-03"], "a number, but"],
  ])("refuses %j", (cells, message) => {
    expect(() => read(...cells)).toThrow(message);
  });
});
