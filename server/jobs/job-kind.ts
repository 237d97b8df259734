import { defineEnum } from "../graphql/decorators.ts";

export const JobKind = defineEnum("JobKind", "What a job does.", {
  IMPORT: "Turns files into a dataset.",
  FETCH_GAMES: "Downloads players' games from Lichess.",
  ERASE: "Rewrites the files that an erased student shared with others.",
  TRAIN_POOLED: "Stage 1: trains on the pool.",
  TRAIN_NAIVE: "Trains the baseline that sees neither the student nor the guidance.",
  TRAIN_STUDENTS: "Stage 2: trains an adapter for each student.",
  EVALUATE: "Has one simulator answer every student's test records.",
  TRACE: "Trains one knowledge-tracing model with one fold of the students held out, and tests it on them.",
  SCORE_POSITIONS: "Makes a tutor's episodes: real mistakes, with every legal move scored.",
  TRAIN_GATES: "Trains the reward's style and perception heads on the frozen simulator.",
  TRAIN_AUDITOR: "Trains a second simulator, against which no tutor trains.",
  FIT_TUTOR: "Trains a tutor's supervised start, which is the condition without RL.",
  REINFORCE_TUTOR: "Trains one tutor condition by GRPO.",
  CHECK_TUTOR: "Has one tutor condition write guidance for the held-out positions, and checks it.",
  EXPORT_ONNX: "Turns a base model into ONNX, with an adapter's matrices as inputs.",
  REGISTER_ADAPTERS: "Checks and stores adapters that were trained elsewhere.",
  COMMAND: "Runs a command that the operator has declared.",
});
export type JobKind = keyof typeof JobKind;
