import { buffer } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { decodeAdapter, decodePooled } from "../../../../core/domains/chess/model/files.ts";
import type { FrozenSimulator } from "../../../../core/jobs/tutoring.ts";
import { ChessSimulator } from "../../../../runtime/chess-simulator.ts";
import type { FrozenStudent, ReadingContext } from "./frozen-student.ts";

export async function openCompactStudent(
  { pooled, student }: FrozenSimulator,
  context: ReadingContext,
): Promise<FrozenStudent> {
  const adapter = student ? decodeAdapter(await buffer(context.read(student.adapter))) : undefined;
  const simulator = await ChessSimulator.open(decodePooled(await buffer(context.read(pooled))));

  return {
    async respond(rollouts, wanted) {
      const states: Float32Array[] = [];
      const questions = rollouts.map(({ episode: { problem, wrongMove }, guidance }) => ({
        problem,
        mistake: { wrongAnswer: wrongMove, guidance },
      }));
      const choices = await simulator.answer(adapter, questions, {
        // A job's heartbeat shares this event loop.
        progress: () => setImmediate(),
        onState: wanted.states ? (state) => states.push(state) : undefined,
      });
      return { moves: choices.map(({ best }) => best), states };
    },
    close: () => simulator.close(),
  };
}
