import { PUBLISHED_RATINGS, PUBLISHED_RATINGS_SOURCE } from "../../seeds/published-results.ts";
import type { Context, SignedIn } from "../graphql/context.ts";
import {
  Arg,
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  IdArg,
  Mutation,
  NULLABLE,
  ObjectType,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { Provenance } from "../graphql/provenance.ts";
import { isUnblinded, Study } from "../studies/study.ts";
import { LEADS, READERS } from "../users/role.ts";
import { exportPath } from "./export-route.ts";
import { importRatings, removeImportedRatings } from "./rating-import.ts";
import { agreementsOn, isReal } from "./ratings.ts";
import { Agreement, RatingSubset, StudyResults } from "./results.ts";
import { ratingsOf, resultsOf } from "./results-service.ts";

@ObjectType("One tutor's figures in the paper's human study.")
class PublishedRating {
  @Field(() => String, "The tutor condition, as the paper names it.")
  condition!: string;

  @Field(() => Float, "The share of responses with no severely misleading sentence.")
  accuracy!: number;

  @Field(() => Float, "Mean guidance quality, from 1 to 5.")
  guidance!: number;

  @Field(() => Float, "Mean personalization, from 1 to 5.")
  personalization!: number;
}

@ObjectType("The paper's human study. It is for orientation: its tutors and raters are not yours.")
class PublishedRatings {
  @Field(() => Provenance, "Always PUBLISHED.")
  provenance!: Provenance;

  @Field(() => String, "Where the figures come from.")
  source!: string;

  @Field(() => [PublishedRating], "One row per tutor condition.")
  rows!: PublishedRating[];
}

@Resolver(() => Study)
export class StudyResultsResolver {
  @Query(READERS, () => PublishedRatings, "The StudentSim paper's table of human ratings.")
  publishedRatings(): PublishedRatings {
    return { provenance: "PUBLISHED", source: PUBLISHED_RATINGS_SOURCE, rows: PUBLISHED_RATINGS };
  }

  @FieldResolver(
    () => [Agreement],
    "How far raters agree so far. It tells nothing of the conditions, so it is never hidden.",
  )
  async agreement(@Root() study: Study, @Ctx() context: Context): Promise<Agreement[]> {
    const ratings = (await ratingsOf(context, study)).filter(isReal);
    return agreementsOn(context.lab.db, study.rubric, ratings);
  }

  @FieldResolver(() => StudyResults, "Null until the study is closed or unblinded.", NULLABLE)
  async results(
    @Root() study: Study,
    @Ctx() context: Context,
    @Arg("subset", () => RatingSubset, "All ratings unless given.", NULLABLE) subset?: RatingSubset | null,
  ): Promise<StudyResults | null> {
    return isUnblinded(study) ? resultsOf(context, study, subset ?? {}) : null;
  }

  @FieldResolver(
    () => String,
    "Where to GET the ratings as CSV. Null until the study is closed or unblinded.",
    NULLABLE,
  )
  exportUrl(@Root() study: Study): string | null {
    return isUnblinded(study) ? exportPath(study.id) : null;
  }

  @Mutation(
    LEADS,
    () => Study,
    "Adds ratings that were gathered elsewhere to a closed study. They are labelled as imported.",
  )
  importRatings(
    @Ctx() { lab, actor }: SignedIn,
    @IdArg("study", "studyId") studyId: string,
    @Arg("uploadId", () => ID, "What `POST /files?name=NAME` answered.") uploadId: string,
  ): Promise<Study> {
    return importRatings(lab, studyId, uploadId, actor.name);
  }

  @Mutation(LEADS, () => Study, "Deletes all of a study's imported ratings. Those gathered here stay.")
  removeImportedRatings(@Ctx() { lab, actor }: SignedIn, @IdArg("study", "studyId") studyId: string): Promise<Study> {
    return removeImportedRatings(lab, studyId, actor.name);
  }
}
