import { InputError } from "../../core/input-error.ts";
import type { PlainFile } from "../decompress.ts";
import { readLines } from "../lines.ts";
import { type Columns, type Layout, layOut } from "./columns.ts";
import { type Heading, Row } from "./row.ts";

/** Each line is an object, whose keys are its own header. */
export async function* readJsonRows<Key extends string>(
  file: PlainFile,
  columns: Columns<Key>,
): AsyncGenerator<Row<Key>> {
  let number = 0;
  let heading: Heading = { place: file.name, names: [] };
  let layout: Layout<Key> | undefined;
  for await (const lines of readLines(file)) {
    for (const line of lines) {
      number++;
      if (line.trim() === "") continue;
      const place = `${file.name}, line ${number}`;
      const record = parseObject(place, line);
      const keys = Object.keys(record);
      if (!layout || keys.length !== heading.names.length || keys.some((key, index) => key !== heading.names[index])) {
        heading = { place, names: keys };
        layout = layOut(place, keys, columns);
      }
      const values = Object.values(record).map((value) => value ?? "");
      for (const [key, index] of layout) {
        if (typeof values[index] === "object") throw new InputError(`${place}: ${key} must be text or a number`);
      }
      const cells = values.map((value) => (typeof value === "object" ? JSON.stringify(value) : String(value)));
      yield new Row(place, heading, cells, layout);
    }
  }
}

export function parseObject(place: string, line: string): object {
  const advice = "JSON Lines has one whole {…} on each line";
  let value: unknown;
  try {
    value = JSON.parse(line.trim());
  } catch (error) {
    throw new InputError(`${place}: not valid JSON. ${advice}`, { cause: error });
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  throw new InputError(`${place}: not an object. ${advice}`);
}
