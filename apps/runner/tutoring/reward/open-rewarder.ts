import { buffer } from "node:stream/consumers";
import type { RewardSpec } from "../../../../core/jobs/tutoring.ts";
import { decodeHeads, gateReading } from "../../../../core/tutoring/gates/heads.ts";
import { rewardOf } from "../../../../core/tutoring/reward.ts";
import type { JobContext } from "../../job-context.ts";
import { HeadsSession } from "../gates/heads-session.ts";
import type { ReadingContext } from "./frozen-student.ts";
import { openStudent } from "./open-student.ts";
import type { Revise } from "./prompted-student.ts";
import type { Rewarder } from "./rewarder.ts";

export async function openRewarder(spec: RewardSpec, context: JobContext): Promise<Rewarder> {
  if (spec.reviser === "simulator") return openRewarderWith(spec, context);
  const { openPromptedStudent } = await import("./prompted-student.ts");
  return openRewarderWith(spec, context, await openPromptedStudent(spec.simulator, context));
}

/** The simulator revises the move, unless `revise` is given. It is loaded only if it has something to do. */
export async function openRewarderWith(
  { simulator, heads: headsFile, settings }: Omit<RewardSpec, "reviser">,
  context: ReadingContext,
  revise?: Revise,
): Promise<Rewarder> {
  const heads = headsFile && settings.gateForm !== "none" ? decodeHeads(await buffer(context.read(headsFile))) : null;
  const wanted = { moves: !revise, states: heads !== null };
  const student = wanted.moves || wanted.states ? await openStudent(simulator, context) : null;
  const session = heads && (await HeadsSession.open(heads.matrices));

  return {
    async score(rollouts) {
      if (rollouts.length === 0) return [];
      const { moves = [], states = [] } = (await student?.respond(rollouts, wanted)) ?? {};
      const revised = revise ? await revise(rollouts) : moves;
      const outputs = await session?.run(states);
      return rollouts.map(({ episode }, index) => {
        const move = revised[index];
        const gates = heads && outputs ? gateReading(outputs[index], heads, settings.preferredMode) : null;
        return move === undefined ? null : rewardOf(episode, move, gates, settings);
      });
    },
    async close() {
      await session?.close();
      await student?.close();
    },
  };
}
