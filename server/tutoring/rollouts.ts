import { type EntityManager, In } from "typeorm";
import { groupBy } from "../../core/collections.ts";
import type { CheckedRollout } from "../../core/jobs/tutoring.ts";
import type { ConditionName } from "../../core/tutoring/conditions.ts";
import type { FileStore } from "../files/file-store.ts";
import { readJsonLines } from "../files/json-lines.ts";
import { TutorCondition, TutorResult } from "./tutor-condition.ts";

export type ConditionRollout = CheckedRollout & { condition: ConditionName };

/** For each held-out position, what every checked condition wrote. The students take turns. */
export async function heldOutRollouts(
  db: EntityManager,
  files: FileStore,
  trainingId: string,
  studentId?: string,
): Promise<ConditionRollout[][]> {
  const conditions = await db.find(TutorCondition, { where: { trainingId }, order: { serial: "ASC" } });
  const where = { conditionId: In(conditions.map(({ id }) => id)), ...(studentId && { studentId }) };
  const results = await db.find(TutorResult, { where, order: { serial: "ASC" } });
  const all: { turn: number; rollout: ConditionRollout }[] = [];
  for (const { id, name: condition } of conditions) {
    for (const { rollouts } of results.filter(({ conditionId }) => conditionId === id)) {
      const own = await readJsonLines<CheckedRollout>(files, rollouts);
      all.push(...own.map((rollout, turn) => ({ turn, rollout: { ...rollout, condition } })));
    }
  }
  const inTurns = all.sort((one, other) => one.turn - other.turn).map(({ rollout }) => rollout);
  return [...groupBy(inTurns, ({ episodeId }) => episodeId).values()];
}
