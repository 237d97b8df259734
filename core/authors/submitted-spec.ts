import type { FileRef } from "../jobs/protocol.ts";

/** Answers that were made elsewhere: tables of predictions, or the raw answers that the authors' commands write. */
export interface SubmittedSpec {
  kind: "submitted";
  files: { name: string; file: FileRef }[];
}
