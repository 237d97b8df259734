import type { PlainFile } from "../decompress.ts";
import { readLines } from "../lines.ts";
import { parseObject } from "../tables/json-lines.ts";

const SAMPLE_ROWS = 20;

export interface JsonRow {
  /** For messages, such as "test_st/p00.jsonl, line 12". */
  place: string;
  fields: Record<string, unknown>;
}

/** The objects of a JSON Lines file, in batches. Unlike a table's rows, they may be nested. */
export async function* readObjects(file: PlainFile): AsyncGenerator<JsonRow[]> {
  let number = 0;
  for await (const lines of readLines(file)) {
    yield lines.flatMap((line) => {
      const place = `${file.name}, line ${++number}`;
      return line.trim() === "" ? [] : { place, fields: parseObject(place, line) as JsonRow["fields"] };
    });
  }
}

/** Enough rows to tell what a file holds, even if some are damaged. Its own reader will say what is wrong with those. */
export async function firstObjects(file: PlainFile): Promise<JsonRow["fields"][]> {
  for await (const lines of readLines(file)) {
    const filled = lines.filter((line) => line.trim() !== "");
    if (filled.length > 0)
      return filled
        .slice(0, SAMPLE_ROWS)
        .map(objectIn)
        .filter((fields) => fields !== null);
  }
  return [];
}

function objectIn(line: string): JsonRow["fields"] | null {
  try {
    return parseObject("", line) as JsonRow["fields"];
  } catch {
    return null;
  }
}
