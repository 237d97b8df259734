import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import type { Context } from "../graphql/context.ts";
import {
  Arg,
  Ctx,
  FieldResolver,
  ID,
  IdArg,
  Mutation,
  NULLABLE,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";
import { LEADS, READERS } from "../users/role.ts";
import { KIND_OF_STAGE } from "./adapter-sources.ts";
import { CommandRun } from "./command-run.ts";
import { Command, EvaluateAdaptersInput, LaunchCommandInput, RegisterAdaptersInput } from "./command-types.ts";
import { discardJob, isDiscardable } from "./discard-job.ts";
import { evaluateAdapters } from "./evaluate-adapters.ts";
import { launchCommand } from "./launch-command.ts";
import { registerAdapters } from "./register-adapters.ts";

@Resolver(() => Job)
export class CommandResolver {
  @Query(READERS, () => [Command], "The commands in the operator's configuration.")
  commands(@Ctx() { lab }: Context): Command[] {
    return lab.configuration.commands.map(({ name, description, parameters, gpus, inputs }) => ({
      name,
      description,
      gpus,
      takesRecipe: Boolean(inputs.config),
      takesAdapters: inputs.adapters && KIND_OF_STAGE[inputs.adapters],
      parameters: Object.entries(parameters).map(([name, parameter]) => ({
        ...parameter,
        name,
        type: parameter.type.toUpperCase(),
        default: parameter.default?.toString(),
      })),
    }));
  }

  @FieldResolver(() => CommandRun, "Null unless it runs one of the operator's commands.", NULLABLE)
  async commandRun(@Root() job: Job, @Ctx() { loaders }: Context): Promise<CommandRun | null> {
    return (await loaders.allBy(CommandRun, "jobId", job.id))[0] ?? null;
  }

  @FieldResolver(() => Boolean, "Whether `discardJob` applies.")
  canDiscard(@Root() job: Job): boolean {
    return isDiscardable(job);
  }

  @Mutation(LEADS, () => Job, "Queues one of the operator's commands, and the scoring of any answers that it writes.")
  launchCommand(
    @Ctx() { lab }: Context,
    @IdArg("experiment", "experimentId") experimentId: string,
    @Arg("input", () => LaunchCommandInput, "The command.") input: LaunchCommandInput,
  ): Promise<Job> {
    return launchCommand(lab, experimentId, input);
  }

  @Mutation(LEADS, () => Job, "Queues a job that checks and stores adapters. A bad one fails it, and none is stored.")
  registerAdapters(
    @Ctx() { lab }: Context,
    @IdArg("experiment", "experimentId") experimentId: string,
    @Arg("input", () => RegisterAdaptersInput, "The adapters.") input: RegisterAdaptersInput,
  ): Promise<Job> {
    return registerAdapters(lab, experimentId, input);
  }

  @Mutation(LEADS, () => EvaluationRun, "Adds a simulator that answers with the PEFT adapters that a job stored.")
  evaluateAdapters(
    @Ctx() { lab }: Context,
    @IdArg("job", "jobId") jobId: string,
    @Arg("input", () => EvaluateAdaptersInput, "The simulator.") input: EvaluateAdaptersInput,
  ): Promise<EvaluationRun> {
    return evaluateAdapters(lab, jobId, input);
  }

  @Mutation(LEADS, () => ID, "Deletes a failed or cancelled command or registration, with the jobs that wait for it.")
  async discardJob(@Ctx() { lab }: Context, @IdArg("job") id: string): Promise<string> {
    await discardJob(lab, id);
    return id;
  }
}
