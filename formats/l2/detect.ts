import { decompress, type PlainFile } from "../decompress.ts";
import type { SourceFile } from "../source-file.ts";
import { readText } from "../text.ts";
import { ESSAY_FILES } from "./read-essays.ts";

const OPENINGS: Record<string, RegExp> = {
  ".xml": /<writings?[\s>]/,
  ".jsonl": /^[ \t]*\{(?=.*"text"\s*:)(?=.*"(student|edits)"\s*:)/m,
};

/** A .txt file says nothing either way: its .ann file does. */
export async function looksLikeEssays(source: SourceFile): Promise<boolean> {
  const bytes = source.open();
  try {
    for await (const file of decompress(source.name, bytes, ESSAY_FILES)) {
      if (await holdsEssays(file)) return true;
    }
    return false;
  } finally {
    bytes.destroy();
  }
}

async function holdsEssays(file: PlainFile): Promise<boolean> {
  const opening = OPENINGS[file.extension.replace(".ndjson", ".jsonl")];
  if (opening) for await (const firstBlock of readText(file)) return opening.test(firstBlock);
  return [".m2", ".ann"].includes(file.extension);
}
