import { summarizeChecks } from "../../core/tutoring/check-contrasts.ts";
import { type Context, forLeads } from "../graphql/context.ts";
import { Ctx, FieldResolver, NULLABLE, Resolver, Root } from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";
import { checkedCondition } from "./comparison-service.ts";
import { TutorChecks } from "./tutor-comparison.ts";
import { TutorCondition } from "./tutor-condition.ts";

@Resolver(() => TutorCondition)
export class TutorConditionResolver {
  @FieldResolver(() => Job, "The job that trains it. Its curves give the reward, its parts and the KL by step.")
  trainJob(@Root() condition: TutorCondition, @Ctx() { loaders }: Context): Promise<Job | null> {
    return loaders.byId(Job, condition.trainJobId);
  }

  @FieldResolver(() => Job, "The job that has it write for the held-out positions.")
  checkJob(@Root() condition: TutorCondition, @Ctx() { loaders }: Context): Promise<Job | null> {
    return loaders.byId(Job, condition.checkJobId);
  }

  @FieldResolver(() => TutorChecks, "Null until it has been checked.", NULLABLE)
  async checks(@Root() condition: TutorCondition, @Ctx() { loaders }: Context): Promise<TutorChecks | null> {
    const checked = await checkedCondition(loaders, condition);
    return checked && summarizeChecks(checked);
  }

  @FieldResolver(() => String, "Where its weights are, once it is trained. Leads only.", NULLABLE)
  downloadUrl(@Root() { name, trained }: TutorCondition, @Ctx() context: Context): string | null {
    return (
      trained && forLeads(context, `/files/${trained.weights.id}?name=${name}.${trained.baseModel ? "tar" : "onnx"}`)
    );
  }
}
