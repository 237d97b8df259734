/** Has one condition write guidance for the held-out positions, and runs the automatic checks on it. */
import { groupBy } from "../../../core/collections.ts";
import {
  CHECKS,
  type Check,
  type CheckedRollout,
  type CheckTutorInput,
  type CheckTutorResult,
  type RewardSpec,
} from "../../../core/jobs/tutoring.ts";
import { mean } from "../../../core/statistics/descriptive.ts";
import { checkClaims } from "../../../core/tutoring/claims/check-claims.ts";
import { type Episode, type Rollout, rankedMoves } from "../../../core/tutoring/episode.ts";
import { givesAnswerAway } from "../../../core/tutoring/gives-answer.ts";
import type { Reward } from "../../../core/tutoring/reward.ts";
import { type JobContext, partOf } from "../job-context.ts";
import { readJsonLines, writeJsonLines } from "../json-lines.ts";
import { openRewarder } from "./reward/open-rewarder.ts";
import { tutorFamilyOf } from "./tutor-family.ts";

const BATCH_SIZE = 256;

/** A simulator always answers, so no reward is missing. */
async function rewardsOf(rollouts: Rollout[], spec: RewardSpec, context: JobContext): Promise<Reward[]> {
  const rewarder = await openRewarder(spec, context);
  const rewards: Reward[] = [];
  try {
    while (rewards.length < rollouts.length) {
      rewards.push(
        ...((await rewarder.score(rollouts.slice(rewards.length, rewards.length + BATCH_SIZE))) as Reward[]),
      );
      await context.progress(rewards.length / rollouts.length, "Asking the simulators");
    }
  } finally {
    await rewarder.close();
  }
  return rewards;
}

function checked(rollout: Rollout, reward: Reward, audit: Reward): CheckedRollout {
  const { episode, guidance } = rollout;
  return {
    ...reward,
    episodeId: episode.id,
    studentId: episode.studentId,
    fen: episode.problem.fen,
    wrongMove: episode.wrongMove,
    bestMove: rankedMoves(episode)[0],
    guidance,
    falseClaims: checkClaims(guidance, episode),
    statesAnswer: givesAnswerAway(rollout, reward.revisedMove),
    auditorMove: audit.revisedMove,
    auditorGain: audit.centipawnGain,
  };
}

const checkValue = (rollout: CheckedRollout, check: Check): number =>
  Number(check === "falseClaims" ? rollout.falseClaims.length > 0 : rollout[check]);

export async function checkTutor(input: CheckTutorInput, context: JobContext): Promise<CheckTutorResult> {
  const episodes = await readJsonLines<Episode>(context, input.episodes.heldOut.file);
  const family = await tutorFamilyOf(input.recipe);
  const texts = await family.write(input, episodes, partOf(context, 0, 0.7));
  const rollouts = episodes.map((episode, index) => ({ episode, guidance: texts[index].trim() }));

  const simulator = { kind: "compact", pooled: input.auditor, student: null } as const;
  const rewards = await rewardsOf(rollouts, input.reward, partOf(context, 0.7, 0.9));
  const audits = await rewardsOf(rollouts, { ...input.reward, simulator, heads: null }, partOf(context, 0.9, 1));
  const results = rollouts.map((rollout, index) => checked(rollout, rewards[index], audits[index]));

  const students: CheckTutorResult["students"] = [];
  for (const [studentId, own] of groupBy(results, (result) => String(result.studentId))) {
    const means = CHECKS.map((check) => [check, mean(own.map((rollout) => checkValue(rollout, check)))]);
    const { file } = await writeJsonLines(context, own);
    students.push({ studentId, rollouts: file, positions: own.length, means: Object.fromEntries(means) });
  }
  return { students };
}
