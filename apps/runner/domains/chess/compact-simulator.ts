import { buffer } from "node:stream/consumers";
import { decodeAdapter, decodePooled } from "../../../../core/domains/chess/model/files.ts";
import { mistakeOf } from "../../../../core/domains/chess/model/questions.ts";
import type { ChessProblem } from "../../../../core/domains/chess/problem.ts";
import type { FileRef } from "../../../../core/jobs/protocol.ts";
import { ChessSimulator } from "../../../../runtime/chess-simulator.ts";
import { predictWithControls } from "../../evaluation/controls.ts";
import type { Simulate } from "../../evaluation/simulate.ts";
import type { JobContext } from "../../job-context.ts";

export async function openCompact(weights: FileRef, context: JobContext): Promise<Simulate<ChessProblem>> {
  const simulator = await ChessSimulator.open(decodePooled(await buffer(context.read(weights))));
  const simulate: Simulate<ChessProblem> = async (examination) => {
    const { student, progress } = examination;
    const adapter = student.adapter ? decodeAdapter(await buffer(context.read(student.adapter))) : undefined;
    return predictWithControls(examination, (asked) => {
      const questions = asked.map(({ record, guidance }) => ({
        problem: record.problem,
        mistake: mistakeOf(record, guidance),
      }));
      return simulator.answer(adapter, questions, { progress });
    });
  };
  return Object.assign(simulate, { close: () => simulator.close() });
}
