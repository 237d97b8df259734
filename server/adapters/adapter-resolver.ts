import { Lineage, lineageOf } from "../commands/lineage.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Connection } from "../graphql/connection.ts";
import { type Context, forLeads } from "../graphql/context.ts";
import { Args, Ctx, FieldResolver, Float, ID, IdArg, NULLABLE, Query, Resolver, Root } from "../graphql/decorators.ts";
import { BY_CREATION, BY_NAME, contains, defineList, equals, isNamed, type ListArgs, oneOf } from "../graphql/list.ts";
import { Job } from "../jobs/job.ts";
import { Student } from "../students/student.ts";
import { READERS } from "../users/role.ts";
import { Adapter, AdapterKind } from "./adapter.ts";

const adapters = defineList(Adapter, {
  filters: {
    search: {
      type: () => String,
      description: "Text in the name or the experiment's name, in any letter case.",
      where: (text) => `${contains(["item.name"], text)} OR ${isNamed(`item."experimentId"`, "experiments", text)}`,
    },
    kind: oneOf("item.kind", AdapterKind, "Only those of one of these kinds."),
    experimentId: equals("item.experimentId", () => ID, "Only those trained in this experiment."),
    jobId: equals("item.jobId", () => ID, "Only those that this job stored."),
    studentId: equals("item.studentId", () => ID, "Only this student's."),
    learnerOf: {
      type: () => ID,
      description: "Only this student's, from any version of their dataset.",
      where: (id) => `item.studentId IN (
        SELECT same.id FROM students own
        JOIN datasets version ON version."seriesId" = (SELECT "seriesId" FROM datasets WHERE id = own."datasetId")
        JOIN students same ON same."datasetId" = version.id AND same.pseudonym = own.pseudonym
        WHERE own.id = ${id})`,
    },
    parentId: equals("item.parentId", () => ID, "Only those continued from this adapter."),
  },
  sorts: {
    CREATED_AT: BY_CREATION,
    NAME: BY_NAME,
    LOSS: { sql: "coalesce(item.loss, -1)", description: "By final training loss. Unknown is lowest." },
    RECORDS: { sql: "coalesce(item.records, -1)", description: "By training records. Unknown is lowest." },
  },
  defaultSort: { by: "CREATED_AT", direction: "DESC" },
});

@Resolver(() => Adapter)
export class AdapterResolver {
  @Query(READERS, () => adapters.Connection, "Adapters.")
  adapters(@Ctx() context: Context, @Args(() => adapters.Args) args: ListArgs): Promise<Connection<Adapter>> {
    return adapters.page(context, args);
  }

  @Query(READERS, () => Adapter, "One adapter.", NULLABLE)
  adapter(@Ctx() { loaders }: Context, @IdArg("adapter") id: string): Promise<Adapter | null> {
    return loaders.byId(Adapter, id);
  }

  @FieldResolver(() => Experiment, "The experiment that holds it.")
  experiment(@Root() adapter: Adapter, @Ctx() { loaders }: Context): Promise<Experiment | null> {
    return loaders.byId(Experiment, adapter.experimentId);
  }

  @FieldResolver(() => Lineage, "Its dataset, recipe and seed, as far as they are known.")
  lineage(@Root() adapter: Adapter, @Ctx() { loaders }: Context): Promise<Lineage> {
    return lineageOf(loaders, adapter);
  }

  @FieldResolver(() => Job, "The job that trained or registered it.")
  job(@Root() adapter: Adapter, @Ctx() { loaders }: Context): Promise<Job | null> {
    return loaders.byId(Job, adapter.jobId);
  }

  @FieldResolver(() => Student, "Whose it is, in stage 2.", NULLABLE)
  student(@Root() adapter: Adapter, @Ctx() { loaders }: Context): Promise<Student | null> {
    return loaders.byId(Student, adapter.studentId);
  }

  @FieldResolver(() => Adapter, "The adapter that it was continued from.", NULLABLE)
  parent(@Root() adapter: Adapter, @Ctx() { loaders }: Context): Promise<Adapter | null> {
    return loaders.byId(Adapter, adapter.parentId);
  }

  @FieldResolver(() => [Adapter], "The adapters that were continued from it.")
  children(@Root() adapter: Adapter, @Ctx() { loaders }: Context): Promise<Adapter[]> {
    return loaders.allBy(Adapter, "parentId", adapter.id);
  }

  @FieldResolver(() => String, "The hash of its weights.")
  sha256(@Root() adapter: Adapter): string {
    return adapter.weights.sha256;
  }

  @FieldResolver(() => Float, "The size of its weights.")
  bytes(@Root() adapter: Adapter): number {
    return adapter.weights.bytes;
  }

  @FieldResolver(
    () => String,
    "Where to GET its weights, which for a PEFT adapter are its folder as a .tar. Leads only, as they can identify a student.",
    NULLABLE,
  )
  downloadUrl(@Root() { weights, name, baseModel }: Adapter, @Ctx() context: Context): string | null {
    return forLeads(context, `/files/${weights.id}?name=${encodeURIComponent(name)}.${baseModel ? "tar" : "onnx"}`);
  }
}
