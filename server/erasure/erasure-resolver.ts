import { Dataset } from "../datasets/dataset.ts";
import type { Connection } from "../graphql/connection.ts";
import type { Context, SignedIn } from "../graphql/context.ts";
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  Float,
  IdArg,
  Int,
  Mutation,
  NULLABLE,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import { BY_CREATION, defineList, type ListArgs, search } from "../graphql/list.ts";
import { Job } from "../jobs/job.ts";
import { LEADS } from "../users/role.ts";
import { Erasure, ErasureStep, Holding } from "./erasure.ts";
import { beginErasure, previewErasure } from "./erasure-service.ts";
import { ErasurePreview, OUT_OF_REACH, PersonInput, Storage } from "./erasure-types.ts";
import { limitsOf } from "./limits.ts";
import { awaitingRetraining, retrain } from "./retraining.ts";
import { reclaimSpace, storageOf } from "./storage.ts";
import { liftErasure } from "./tombstones.ts";

const erasures = defineList(Erasure, {
  filters: { search: search(["item.requestedBy", "item.domain"], "requester's name or the domain") },
  sorts: { CREATED_AT: BY_CREATION },
  defaultSort: { by: "CREATED_AT", direction: "DESC" },
});

const PersonArg = (): ParameterDecorator => Arg("person", () => PersonInput, "Who.");

const stepsOf = ({ loaders }: Context, { id }: Erasure): Promise<ErasureStep[]> =>
  loaders.allBy(ErasureStep, "erasureId", id);

@Resolver(() => Erasure)
export class ErasureResolver {
  @Query(LEADS, () => ErasurePreview, "What is held about a person. It changes nothing.")
  erasurePreview(@Ctx() { lab }: Context, @PersonArg() person: PersonInput): Promise<ErasurePreview> {
    return previewErasure(lab, person);
  }

  @Query(LEADS, () => erasures.Connection, "The receipts of all erasures.")
  erasures(@Ctx() context: Context, @Args(() => erasures.Args) args: ListArgs): Promise<Connection<Erasure>> {
    return erasures.page(context, args);
  }

  @Query(LEADS, () => Erasure, "One receipt.", NULLABLE)
  erasure(@Ctx() { loaders }: Context, @IdArg("erasure") id: string): Promise<Erasure | null> {
    return loaders.byId(Erasure, id);
  }

  @FieldResolver(() => [Holding], "What has been removed so far, by dataset.")
  async holdings(@Root() erasure: Erasure, @Ctx() context: Context): Promise<Holding[]> {
    return (await stepsOf(context, erasure)).flatMap(({ removed }) => removed ?? []);
  }

  @FieldResolver(
    () => [Job],
    "One for each dataset. If one fails or is cancelled, the erasure waits for it to be retried.",
  )
  async jobs(@Root() erasure: Erasure, @Ctx() context: Context): Promise<Job[]> {
    const jobs = (await stepsOf(context, erasure)).map(({ jobId }) => context.loaders.byId(Job, jobId));
    return (await Promise.all(jobs)).filter((job) => job !== null);
  }

  @FieldResolver(() => [String], OUT_OF_REACH)
  async outOfReach(@Root() erasure: Erasure, @Ctx() context: Context): Promise<string[]> {
    return limitsOf(context.lab, erasure, await this.holdings(erasure, context));
  }

  @Mutation(LEADS, () => Erasure, "Begins to erase a person, for good. It is over once `completedAt` is set.")
  eraseStudent(@Ctx() { lab, actor }: SignedIn, @PersonArg() person: PersonInput): Promise<Erasure> {
    return beginErasure(lab, person, actor.name);
  }

  @Mutation(LEADS, () => Erasure, "Lets later imports take the erased name again. It restores nothing.")
  liftErasure(@Ctx() { lab }: Context, @IdArg("erasure") id: string): Promise<Erasure> {
    return liftErasure(lab.db, id);
  }

  @Query(LEADS, () => Storage, "The disk space in use.")
  storage(@Ctx() { lab }: Context): Promise<Storage> {
    return storageOf(lab);
  }

  @Mutation(
    LEADS,
    () => Float,
    "Frees the space of all that has been deleted, and gives the bytes. Other requests wait meanwhile.",
  )
  reclaimSpace(@Ctx() { lab }: Context): Promise<number> {
    return reclaimSpace(lab);
  }
}

@Resolver(() => Holding)
export class HoldingResolver {
  @FieldResolver(() => Dataset, "Null if it has been deleted since.", NULLABLE)
  dataset(@Root() { datasetId }: Holding, @Ctx() { loaders }: Context): Promise<Dataset | null> {
    return loaders.byId(Dataset, datasetId);
  }
}

@Resolver(() => Dataset)
export class DatasetErasureResolver {
  @FieldResolver(() => Int, "How many people have been erased from it.")
  async erasedPeople(@Root() { id }: Dataset, @Ctx() { loaders }: Context): Promise<number> {
    return (await loaders.allBy(ErasureStep, "datasetId", id)).filter(({ removed }) => removed).length;
  }

  @FieldResolver(() => [Job], "The jobs that `retrainWithdrawn` would queue.")
  awaitingRetraining(@Root() { id }: Dataset, @Ctx() { lab, loaders }: Context): Promise<Job[]> {
    const fetch = (ids: string[]): Promise<Job[]> => awaitingRetraining(lab.db, ids);
    return loaders.grouped("awaiting retraining", id, fetch, ({ datasetId }) => datasetId);
  }

  @Mutation(
    LEADS,
    () => [Job],
    "Queues all that erasures withdrew from a dataset, and the evaluations that rested on it.",
  )
  async retrainWithdrawn(
    @Ctx() { lab, loaders, actor }: SignedIn,
    @IdArg("dataset", "datasetId") id: string,
  ): Promise<Job[]> {
    return retrain(lab, found(await loaders.byId(Dataset, id), "dataset").id, actor.name);
  }
}
