import { In } from "typeorm";
import { MAX_FETCHED_GAMES, SPEEDS } from "../../core/jobs/fetch-games.ts";
import { Dataset } from "../datasets/dataset.ts";
import { type Context, forLeads } from "../graphql/context.ts";
import {
  Arg,
  Ctx,
  Field,
  FieldResolver,
  IdArg,
  InputType,
  Int,
  Mutation,
  NULLABLE,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";
import { LEADS } from "../users/role.ts";
import { LichessAccount } from "./lichess-account.ts";
import { DEFAULT_MAX_GAMES, fetchNewGames, importFromLichess } from "./lichess-service.ts";

@InputType("Whose games to fetch from Lichess, and how to split them.")
class ImportFromLichessInput {
  @Field(() => [String], "The students. Their opponents' moves make the pool.")
  usernames!: string[];

  @Field(() => String, "Viewers see it, so keep learners' names out.", NULLABLE)
  name?: string | null;

  @Field(
    () => Int,
    `Each player's latest games: ${DEFAULT_MAX_GAMES} unless given, ${MAX_FETCHED_GAMES} at most.`,
    NULLABLE,
  )
  maxGames?: number | null;

  @Field(() => [String], `Of ${SPEEDS.join(", ")}. Blitz, rapid and classical unless given.`, NULLABLE)
  speeds?: string[] | null;

  @Field(() => Date, "Only games begun since then.", NULLABLE)
  since?: Date | null;

  @Field(() => Int, "As for `importDataset`.", NULLABLE)
  trainRecords?: number | null;

  @Field(() => Int, "As for `importDataset`.", NULLABLE)
  testRecords?: number | null;

  @Field(() => Int, "As for `importDataset`.", NULLABLE)
  seed?: number | null;
}

@Resolver(() => Dataset)
export class LichessResolver {
  @FieldResolver(() => [String], "The players whose games were fetched for it. Leads only.", NULLABLE)
  async lichessUsernames(@Root() dataset: Dataset, @Ctx() context: Context): Promise<string[] | null> {
    const accounts = await context.loaders.allBy(LichessAccount, "datasetId", dataset.id);
    const held = accounts.filter(({ latestGameTime }) => latestGameTime !== null);
    return forLeads(
      context,
      held.map(({ username }) => username),
    );
  }

  @FieldResolver(() => Job, "The latest job that fetched its games from Lichess, or looked for newer ones.", NULLABLE)
  async fetchJob(@Root() dataset: Dataset, @Ctx() { lab, loaders }: Context): Promise<Job | null> {
    const fetch = (ids: string[]): Promise<Job[]> =>
      lab.db.find(Job, { where: { datasetId: In(ids), kind: "FETCH_GAMES" }, order: { serial: "DESC" } });
    const [latest] = await loaders.grouped("fetches", dataset.id, fetch, (job) => job.datasetId);
    return latest ?? null;
  }

  @Mutation(LEADS, () => Dataset, "Queues a fetch of players' games from Lichess, and their import.")
  importFromLichess(
    @Ctx() { lab }: Context,
    @Arg("input", () => ImportFromLichessInput, "The players and the split.") input: ImportFromLichessInput,
  ): Promise<Dataset> {
    return importFromLichess(lab, input);
  }

  @Mutation(
    LEADS,
    () => Job,
    "Queues a fetch of the games played since the last one. If it finds any, they make a new version.",
  )
  fetchNewGames(
    @Ctx() { lab }: Context,
    @IdArg("dataset", "datasetId") datasetId: string,
    @Arg("usernames", () => [String], "Players who join the students.", NULLABLE) usernames?: string[] | null,
  ): Promise<Job> {
    return fetchNewGames(lab, datasetId, usernames ?? []);
  }
}
