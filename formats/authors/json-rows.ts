import { InputError } from "../../core/input-error.ts";
import type { PlainFile } from "../decompress.ts";
import { readLines } from "../lines.ts";
import { parseObject } from "../tables/json-lines.ts";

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

/** Empty for a file that is not JSON Lines, whose own reader will say what is wrong with it. */
export async function firstObject(file: PlainFile): Promise<JsonRow["fields"]> {
  try {
    for await (const lines of readLines(file)) {
      const line = lines.find((text) => text.trim() !== "");
      if (line) return parseObject(file.name, line) as JsonRow["fields"];
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return {};
}
