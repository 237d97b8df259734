import type { FidelityPart } from "../fidelity-parts.ts";
import type { Question } from "../language-models/question.ts";
import type { ProtocolName } from "../protocols.ts";
import type { GuidedRecord, LearnerRecord, SingleTurnRecord } from "../records.ts";

/** What a simulator can be shown. Two that were shown different things are not compared on equal terms. */
export const SIMULATOR_INPUTS = [
  "guidance",
  "own history",
  "another's history",
  "rating",
  "answer key",
  "pool",
  "prior",
] as const;
export type SimulatorInput = (typeof SIMULATOR_INPUTS)[number];

interface System {
  description: string;
  inputs: SimulatorInput[];
}

/** Declared as a method, which lets one domain's rules stand among the others'. */
interface Answering<Problem> {
  answer(record: LearnerRecord<Problem>, train: LearnerRecord<Problem>[]): string;
}

export interface Baseline<Problem> extends System {
  /** `train` is the student's own, or another's where `inputs` says so. `pool` is empty unless `inputs` has it. */
  prepare(pool: LearnerRecord<Problem>[]): Answering<Problem>["answer"];
}

/** An error that a grammar checker found. */
export interface Issue {
  start: number;
  end: number;
  type: string;
  message: string;
}

/** A domain's rules. Reading its files and training its simulators is `DomainWork`, in the runner. */
export interface DomainRules<Problem> {
  /** What `read` counts, and who did it: "games" and "players". */
  nouns: { units: string; learners: string };
  /** The compact simulators that an experiment trains, if the domain has any. `studentsim` comes first. */
  trained: Partial<Record<"studentsim" | "pooled" | "wrong-student" | "naive", System>>;
  /** Simulators that need no training. */
  baselines: Record<string, Baseline<Problem>>;

  /** What a language model is told of a student. It is given training records only, and holds no name. */
  profile(train: LearnerRecord<Problem>[]): string;
  /** The first turn of the conversation. */
  question(problem: Problem, profile: string): string;
  /** The tutor's turn. `guidance` is the record's own, another record's, or empty. */
  tutorTurn(record: GuidedRecord<Problem>, guidance: string): string;
  /** How a model that we run ourselves gives its answer. These are the paper's settings. */
  decoding(record: LearnerRecord<Problem>): Omit<Question, "messages">;
  /** Tells learners apart within the pool, where the source does. */
  learnerOf(problem: Problem): number | undefined;
  /** Whether free text, such as a model's guidance, spells the record's correction out. In doubt, it does. */
  statesAnswer(record: GuidedRecord<Problem>, guidance: string): boolean;

  /** The texts that `score` needs a grammar checker's findings for. */
  textsToCheck?(record: LearnerRecord<Problem>, answer: string, protocol: ProtocolName): string[];
  /** A raw answer's worth, from 0 to 1. `issues` holds the findings for each of `textsToCheck`, in order. */
  score(record: LearnerRecord<Problem>, answer: string, protocol: ProtocolName, issues: Issue[][]): number;

  /** Those of fidelity's parts that the record counts in, where the domain has any. */
  partsOf?(record: SingleTurnRecord<Problem>): FidelityPart[];

  /** Equal for two records of the same act by the same learner, whatever their kind or guidance. */
  identity(record: LearnerRecord<Problem>): string;
  /** The text by which a profile would quote this record, such as the essay or the question. */
  quotable?(record: LearnerRecord<Problem>): string | null;
}
