import type { ImportResult } from "../../../core/jobs/import.ts";
import type { LearnerRecord } from "../../../core/records.ts";

/** Each is gone through once, so a large one can be a generator. */
export type Records<Problem> = Iterable<LearnerRecord<Problem>> | AsyncIterable<LearnerRecord<Problem>>;

/** What an importer makes. `writeDataset` checks it for leakage, stores it and hashes it. */
export interface DatasetDraft<Problem> {
  report: Omit<ImportResult["report"], "leakage">;
  pool: Records<Problem>;
  /** By name, the number that a person's records carry in the pool. Absent where that is not known. */
  poolNumbers?: Map<string, number>;
  students: { name: string; rating: number | null; train: Records<Problem>; test: Records<Problem> }[];
  /** About how many records there are in all, for the progress bar. */
  size: number;
}
