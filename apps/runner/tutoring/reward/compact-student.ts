import { buffer } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { toUci } from "../../../../core/chess/move.ts";
import { answeringBatch } from "../../../../core/domains/chess/model/batch.ts";
import { NO_HISTORY } from "../../../../core/domains/chess/model/book.ts";
import { decodeAdapter, decodePooled } from "../../../../core/domains/chess/model/files.ts";
import { moveScorer } from "../../../../core/domains/chess/model/network.ts";
import { questionOf } from "../../../../core/domains/chess/model/questions.ts";
import { readerState } from "../../../../core/domains/chess/model/reader-state.ts";
import type { FrozenSimulator } from "../../../../core/jobs/tutoring.ts";
import { batchInputs } from "../../../../core/network/model.ts";
import { joinFloats, rowOf } from "../../../../core/tutoring/gates/rows.ts";
import { Session } from "../../../../runtime/session.ts";
import { BATCH_SIZE } from "../../domains/chess/compact-simulator.ts";
import { bestOf } from "../../engine/choose.ts";
import { type FrozenStudent, type ReadingContext, type Responses, recordOf } from "./frozen-student.ts";

export async function openCompactStudent(simulator: FrozenSimulator, context: ReadingContext): Promise<FrozenStudent> {
  const { weights, book } = decodePooled(await buffer(context.read(simulator.pooled)));
  const adapter = simulator.student && decodeAdapter(await buffer(context.read(simulator.student.adapter)));
  const history = adapter?.history ?? NO_HISTORY;
  const model = moveScorer(weights, adapter?.factors);
  const session = await Session.open({ scores: model.scores, ...model.layers });

  return {
    async respond(rollouts, wanted) {
      const responses: Responses = { moves: [], states: [] };
      for (let start = 0; start < rollouts.length; start += BATCH_SIZE) {
        const some = rollouts.slice(start, start + BATCH_SIZE);
        const { batch, legal, heard } = answeringBatch(
          some.map((rollout) => questionOf(recordOf(rollout), history)),
          book,
        );
        const outputs = await session.run({ ...model.matrices, ...batchInputs(model.tables, batch) });
        for (const row of some.keys()) {
          const move = bestOf(outputs.scores, row, legal[row]);
          responses.moves.push(toUci(move));
          if (!wanted.states) continue;
          const layers = Object.keys(model.layers).map((name) => rowOf(outputs[name], row));
          responses.states.push(joinFloats([...layers, readerState(heard[row], move, model.tables.moveTable)]));
        }
        // A job's heartbeat shares this event loop.
        await setImmediate();
      }
      return responses;
    },
    close: () => session.close(),
  };
}
