import { InputError } from "../../core/input-error.ts";
import { decompress, type PlainFile } from "../decompress.ts";
import type { SourceFile } from "../source-file.ts";
import { readText } from "../text.ts";
import { readBrat } from "./brat.ts";
import { Corpus } from "./corpus.ts";
import { readEfcamdat } from "./efcamdat.ts";
import { readJsonEssays } from "./json-essays.ts";
import { MAX_CORPUS_CHARACTERS, MAX_FILE_CHARACTERS } from "./limits.ts";
import { readM2 } from "./m2.ts";

export const ESSAY_FILES = /\.(m2|ann|txt|xml|jsonl|ndjson)$/i;
const FORMATS = "M2 (.m2), brat (.txt with .ann), EFCAMDAT's XML (.xml) or JSON Lines (.jsonl)";
const ENDING = /\.(m2|ann|txt)(\.(gz|zst|bz2))?$/i;

/** Calls `onProgress` after each file, with the share of the sources that is done. */
export async function readEssays(
  sources: SourceFile[],
  onProgress?: (fraction: number) => Promise<void>,
): Promise<Corpus> {
  const corpus = new Corpus();
  const held = new HeldFiles();
  for (const [index, source] of sources.entries()) {
    for await (const file of decompress(source.name, source.open(), ESSAY_FILES)) {
      if (!ESSAY_FILES.test(file.extension)) throw new InputError(`${file.name}: essays come as ${FORMATS}`);
      if (ENDING.test(file.extension)) {
        await held.add(file);
      } else {
        const isXml = file.extension === ".xml";
        corpus.formats.add(isXml ? "EFCAMDAT XML" : "JSON Lines");
        await (isXml ? readEfcamdat : readJsonEssays)(file, corpus);
      }
      await onProgress?.(index / sources.length);
    }
  }

  for (const { name, stem, extension, text } of held.annotated()) {
    // The path, without the archive that it came in.
    const learner = stem
      .slice(sources.find((source) => name.startsWith(`${source.name}/`))?.name.length)
      .replace(/^\//, "");
    corpus.formats.add(extension === ".m2" ? "M2" : "brat");
    // ErAConD keeps the untokenised text of m2/NAME.m2 in orig/NAME.txt.
    const original = held.plainText(extension === ".m2" ? stem.replace(/\bm2\/([^/]+)$/, "orig/$1") : stem);
    if (extension === ".m2") readM2({ name, text }, learner, original, corpus);
    else if (original === undefined) corpus.skip("unreadable text", name, "no .txt file of the same name is beside it");
    else readBrat({ name, text }, original, learner, corpus);
    await onProgress?.(1);
  }

  const { read, skipped } = corpus.reading;
  if (read > 0) return corpus;
  const names = `${sources[0].name}${sources.length > 1 ? " and the other files" : ""}`;
  const unusable = skipped.find(({ reason }) => reason.endsWith("text"));
  throw new InputError(unusable ? `No text is usable. ${unusable.example}` : `${names}: no essays in ${FORMATS}`);
}

interface HeldFile {
  name: string;
  stem: string;
  extension: string;
  text: string;
}

/** Files that are read in pairs, whose halves may come in any order. */
class HeldFiles {
  private readonly files = new Map<string, HeldFile>();
  private characters = 0;

  async add(file: PlainFile): Promise<void> {
    const { name, extension } = file;
    const stem = name.replace(ENDING, "");
    if (this.files.has(stem + extension)) {
      throw new InputError(`Two files are named ${name}. Import the folder that holds them, or rename one`);
    }
    let text = "";
    for await (const block of readText(file)) {
      text += block;
      this.characters += block.length;
      if (text.length > MAX_FILE_CHARACTERS || this.characters > MAX_CORPUS_CHARACTERS) {
        const limits = `${MAX_FILE_CHARACTERS / 2 ** 20} MiB each and ${MAX_CORPUS_CHARACTERS / 2 ** 30} GiB together`;
        throw new InputError(`${name}: .m2, .ann and .txt files may hold ${limits}`);
      }
    }
    this.files.set(stem + extension, { name, stem, extension, text });
  }

  /** By name, so that the order in an archive decides nothing. */
  annotated(): HeldFile[] {
    return [...this.files.values()]
      .filter(({ extension }) => extension !== ".txt")
      .sort((one, other) => (one.stem < other.stem ? -1 : 1));
  }

  plainText(stem: string): string | undefined {
    return this.files.get(`${stem}.txt`)?.text;
  }
}
