import { PlacementInput } from "../executors/placement.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import {
  Arg,
  Ctx,
  Field,
  FieldResolver,
  ID,
  IdArg,
  InputType,
  Mutation,
  NULLABLE,
  ObjectType,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { LEADS, READERS } from "../users/role.ts";
import { cloneExperiment, type Launched, launchFile } from "./launch-file.ts";
import { Sweep } from "./sweep.ts";
import { readTemplates, type Template } from "./templates.ts";
import { experimentYaml } from "./write-file.ts";

const CHANGES = "Each is such as `settings.guidedShare=0.3`. The value is YAML, and an empty one removes the key.";
const PLACEMENT = "Where the jobs run. On the default executor unless given.";

@InputType("An experiment file, with what goes with it.")
class ExperimentFileInput {
  @Field(() => String, "The YAML. It is not stored.")
  text!: string;

  @Field(() => String, "What errors call it.", NULLABLE)
  fileName?: string | null;

  @Field(() => [ID], "What `POST /files?name=NAME` answered for each of `data.files`, in order.", NULLABLE)
  uploadIds?: string[] | null;

  @Field(() => [String], CHANGES, NULLABLE)
  changes?: string[] | null;

  @Field(() => PlacementInput, PLACEMENT, NULLABLE)
  placement?: PlacementInput | null;
}

@ObjectType("What an experiment file made: one experiment, or a sweep.")
class Launch implements Launched {
  @Field(() => Experiment, "Null for a sweep.", NULLABLE)
  experiment!: Experiment | null;

  @Field(() => Sweep, "Null unless the file has `sweep` or `seeds`.", NULLABLE)
  sweep!: Sweep | null;
}

@ObjectType("An experiment file that comes with StudentSim Lab. It lacks only its data.")
class ExperimentTemplate implements Template {
  @Field(() => String, "What `--template` calls it.")
  name!: string;

  @Field(() => String, "The name of what it launches.")
  title!: string;

  @Field(() => String, "What it is meant to find out.")
  question!: string;

  @Field(() => String, "The file.")
  yaml!: string;
}

@Resolver(() => Experiment)
export class ExperimentFileResolver {
  @Query(READERS, () => [ExperimentTemplate], "Ablations for any chess dataset, the paper's among them.")
  experimentTemplates(): Promise<Template[]> {
    return readTemplates();
  }

  @FieldResolver(() => String, "An experiment file that launches it again, without the simulators added since.")
  yaml(@Root() experiment: Experiment, @Ctx() { lab }: Context): Promise<string> {
    return experimentYaml(lab.db, experiment);
  }

  @FieldResolver(() => Sweep, "The sweep that it is a part of.", NULLABLE)
  sweep(@Root() { sweepId }: Experiment, @Ctx() { loaders }: Context): Promise<Sweep | null> {
    return loaders.byId(Sweep, sweepId);
  }

  @Mutation(LEADS, () => Launch, "Launches an experiment or a sweep from YAML, and imports its files if they are new.")
  launchExperimentFile(
    @Ctx() { lab }: Context,
    @Arg("input", () => ExperimentFileInput, "The file.") input: ExperimentFileInput,
  ): Promise<Launched> {
    return launchFile(lab, input);
  }

  @Mutation(LEADS, () => Launch, "Launches the `yaml` of an experiment or a sweep again, with changes.")
  cloneExperiment(
    @Ctx() { lab }: Context,
    @IdArg("experiment's or sweep") id: string,
    @Arg("changes", () => [String], CHANGES, NULLABLE) changes?: string[] | null,
    @Arg("placement", () => PlacementInput, PLACEMENT, NULLABLE) placement?: PlacementInput | null,
  ): Promise<Launched> {
    return cloneExperiment(lab, id, { changes, placement });
  }
}
