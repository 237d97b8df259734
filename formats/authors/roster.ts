import { z } from "zod";
import { InputError, quote } from "../../core/input-error.ts";
import type { PlainFile } from "../decompress.ts";
import { readJson } from "./whole-text.ts";

export interface Roster {
  fileName: string;
  students: string[];
}

const rosterSchema = z.array(z.union([z.string(), z.int()]).transform(String)).min(1);

export async function readRoster(file: PlainFile): Promise<Roster> {
  const students = rosterSchema.safeParse(await readJson(file)).data;
  if (!students) throw new InputError(`${file.name}: a roster is a list of student ids, such as ["p00", "p01"]`);
  const seen = new Set<string>();
  for (const student of students) {
    if (seen.has(student)) throw new InputError(`${file.name} lists ${quote(student)} twice`);
    seen.add(student);
  }
  return { fileName: file.name, students };
}
