import type { Readable } from "node:stream";

/** A file that a user gave, wherever it is kept. It can be opened more than once. */
export interface SourceFile {
  name: string;
  /** Its size as stored, where that is known. */
  bytes?: number;
  open(): Readable;
}
