import type { Floats, NamedFloats } from "../../../../core/network/tensor.ts";
import type { Random } from "../../../../core/random.ts";
import { type Briefing, briefingOf, MAX_OPTIONS } from "../../../../core/tutoring/compact/briefing.ts";
import { blankPlan, type Decision, optionsOf, wordsOf } from "../../../../core/tutoring/compact/plan.ts";
import { optionInputs, policyOf } from "../../../../core/tutoring/compact/policy.ts";
import type { Episode, Rollout } from "../../../../core/tutoring/episode.ts";
import { Session } from "../../../../runtime/session.ts";

interface PlannedRollout extends Rollout {
  decisions: Decision[];
}

function sample(logChances: Float32Array, random: Random): number {
  let left = random.next();
  for (let option = 0; option < logChances.length - 1; option++) {
    left -= Math.exp(logChances[option]);
    if (left < 0) return option;
  }
  return logChances.length - 1;
}

/** Samples guidance from a policy, whose weights may change in place between calls. */
export class Writer {
  private readonly briefings = new WeakMap<Episode, Briefing>();

  private constructor(
    private readonly weights: NamedFloats,
    private readonly session: Session,
  ) {}

  static async open(weights: NamedFloats): Promise<Writer> {
    return new Writer(weights, await Session.open({ scores: policyOf(weights).scores }));
  }

  async logChances(options: NamedFloats, weights = this.weights): Promise<Floats> {
    return (await this.session.run({ ...weights, ...options })).scores;
  }

  /** All the plans advance together, so that each round of decisions is one run of the network. */
  async write(episodes: Episode[], random: Random): Promise<PlannedRollout[]> {
    const drafts = episodes.map((episode) => ({
      plan: blankPlan(this.briefing(episode)),
      decisions: [] as Decision[],
    }));
    for (let open = drafts; open.length > 0; open = open.filter(({ plan }) => plan.stage !== "done")) {
      const offered = open.map(({ plan }) => optionsOf(plan));
      const { data } = await this.logChances(optionInputs(offered));
      for (const [row, options] of offered.entries()) {
        const chosen = sample(data.subarray(row * MAX_OPTIONS, row * MAX_OPTIONS + options.length), random);
        open[row].decisions.push({ options, chosen });
        open[row].plan = options[chosen];
      }
    }
    return drafts.map(({ plan, decisions }, index) => ({
      episode: episodes[index],
      guidance: wordsOf(plan, random),
      decisions,
    }));
  }

  close(): Promise<void> {
    return this.session.close();
  }

  private briefing(episode: Episode): Briefing {
    const briefing = this.briefings.get(episode) ?? briefingOf(episode);
    this.briefings.set(episode, briefing);
    return briefing;
  }
}
