import { InputError } from "../../core/input-error.ts";
import type { PlainFile } from "../decompress.ts";
import { readText } from "../text.ts";

/** Results for 10,000 students come to a few million characters. */
const MAX_CHARACTERS = 2 ** 24;

/** A roster, a config or a file of results. */
export async function readWholeText(file: PlainFile, maxCharacters = MAX_CHARACTERS): Promise<string> {
  let text = "";
  for await (const block of readText(file)) {
    text += block;
    if (text.length > maxCharacters) {
      throw new InputError(`${file.name} is longer than the limit of ${maxCharacters.toLocaleString("en")} characters`);
    }
  }
  return text;
}

export async function readJson(file: PlainFile): Promise<unknown> {
  const text = await readWholeText(file);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${file.name} is not valid JSON: ${(error as SyntaxError).message}`);
  }
}
