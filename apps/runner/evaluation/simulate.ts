import type { StudentFiles } from "../../../core/jobs/evaluation.ts";
import type { LearnerRecord, Prediction } from "../../../core/records.ts";

/** One student's test. */
export interface Examination<Problem> {
  student: StudentFiles;
  records: LearnerRecord<Problem>[];
  /** By record id, the guidance of another problem, for the shuffled control. */
  shuffledGuidance: Map<string, string>;
  /** From 0 to 1 within this student. */
  progress(fraction: number): Promise<void>;
}

/** Gives raw answers. A record that it has no prediction for is reported as missing, and is never scored. */
export type Simulate<Problem> = ((examination: Examination<Problem>) => Promise<Prediction[]>) & {
  close?(): Promise<void>;
};
