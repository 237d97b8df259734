import { z } from "zod";
import { DEFAULT_PROTOCOL, PROTOCOL_NAMES, PROTOCOLS, type ProtocolName } from "../../core/protocols.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { Arg, Ctx, Field, IdArg, Mutation, ObjectType, Query, Resolver } from "../graphql/decorators.ts";
import { validated } from "../graphql/errors.ts";
import { LEADS, READERS } from "../users/role.ts";
import { EvaluationRun } from "./evaluation-run.ts";
import { rescoreExperiment, rescoreRun } from "./rescoring.ts";

@ObjectType("A named, versioned way of turning raw answers into scores.")
class Protocol {
  @Field(() => String, "What runs record.")
  name!: string;

  @Field(() => String, "How it differs from the others.")
  description!: string;

  @Field(() => Boolean, "Whether experiments use it unless told otherwise.")
  isDefault!: boolean;
}

const ProtocolArg = (): ParameterDecorator => Arg("protocol", () => String, "The name of one of `protocols`.");
const known = (protocol: string): ProtocolName =>
  validated(z.object({ protocol: z.enum(PROTOCOL_NAMES) }), { protocol }).protocol;

@Resolver()
export class ProtocolResolver {
  @Query(READERS, () => [Protocol], "The scoring protocols.")
  protocols(): Protocol[] {
    return PROTOCOL_NAMES.map((name) => ({ name, description: PROTOCOLS[name], isDefault: name === DEFAULT_PROTOCOL }));
  }

  @Mutation(LEADS, () => EvaluationRun, "Makes a new run from a finished one's raw answers. No model is run again.")
  rescoreRun(
    @Ctx() { lab }: Context,
    @IdArg("run") id: string,
    @ProtocolArg() protocol: string,
  ): Promise<EvaluationRun> {
    return rescoreRun(lab, id, known(protocol));
  }

  @Mutation(
    LEADS,
    () => Experiment,
    "Does `rescoreRun` for each of its simulators. Read `comparison(protocol:)` afterwards.",
  )
  rescoreExperiment(
    @Ctx() { lab }: Context,
    @IdArg("experiment") id: string,
    @ProtocolArg() protocol: string,
  ): Promise<Experiment> {
    return rescoreExperiment(lab, id, known(protocol));
  }
}
