import type { Context } from "../graphql/context.ts";
import { forLeads } from "../graphql/context.ts";
import { Ctx, Field, FieldResolver, Int, NULLABLE, ObjectType, Resolver, Root } from "../graphql/decorators.ts";

@ObjectType("Games, answers or essays that were left out for one reason.")
class Skip {
  @Field(() => String, "Why.")
  reason!: string;

  @Field(() => Int, "How many.")
  count!: number;

  example!: string;
}

@ObjectType("What an import read, left out and chose.")
export class ImportReport {
  @Field(() => String, "The format of the files.")
  format!: string;

  @Field(() => Int, "How many of the source's own units were kept, such as games.")
  read!: number;

  @Field(() => Int, "How many individuals the files held, chosen as students or not.")
  students!: number;

  @Field(() => [Skip], "What was left out.")
  skipped!: Skip[];

  @Field(() => Int, "Training records per student, as asked for or fitted to the data.")
  trainRecords!: number;

  @Field(() => Int, "Test records per student, as asked for or fitted to the data.")
  testRecords!: number;

  @Field(() => [String], "Where the corrections came from. Empty without guided records.")
  guidanceSources!: string[];

  @Field(() => [String], "What a reader of the results should know.")
  notes!: string[];

  @Field(() => [String], "What the checks for test data in training data or in profiles found. Usually nothing.")
  leakage!: string[];
}

@Resolver(() => Skip)
export class SkipResolver {
  @FieldResolver(() => String, "The file, line and cause of the first one. Leads only.", NULLABLE)
  example(@Root() skip: Skip, @Ctx() context: Context): string | null {
    return forLeads(context, skip.example);
  }
}
