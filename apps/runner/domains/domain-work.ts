import type { ImportOptions, Reading } from "../../../core/jobs/import.ts";
import type { FileRef } from "../../../core/jobs/protocol.ts";
import type {
  Trained,
  TrainPooledInput,
  TrainStudentsInput,
  TrainStudentsResult,
} from "../../../core/jobs/training.ts";
import type { SourceFile } from "../../../formats/source-file.ts";
import type { DatasetDraft } from "../datasets/draft.ts";
import type { Simulate } from "../evaluation/simulate.ts";
import type { JobContext } from "../job-context.ts";

export interface Importer<Problem> {
  /** What the files hold, before any student is chosen. */
  survey(files: SourceFile[], options: ImportOptions): Promise<Reading>;
  /** Reports its progress from 0 to 1. */
  draft(files: SourceFile[], options: ImportOptions, context: JobContext): Promise<DatasetDraft<Problem>>;
}

export interface CompactFamily<Problem, Recipe> {
  trainPooled(input: TrainPooledInput<Recipe>, context: JobContext): Promise<Trained>;
  trainStudents(input: TrainStudentsInput<Recipe>, context: JobContext): Promise<TrainStudentsResult>;
  open(pooled: FileRef, context: JobContext): Promise<Simulate<Problem>>;
}

/** The part of a domain that needs files or onnxruntime. Each is loaded only by the jobs that use it. */
export interface DomainWork<Problem, Recipe = never> {
  importer(): Promise<Importer<Problem>>;
  compact?(): Promise<CompactFamily<Problem, Recipe>>;
}
