/**
 * Everything that an annotator is ever sent. These types are copies and not entities, so that no field added to a study,
 * an item or an assignment can reach an annotator by accident. They hold no item's id, time or mode.
 */
import { Field, ID, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Scale } from "../studies/scale.ts";
import { SETTINGS, StudyState } from "../studies/study.ts";
import { Answers } from "./answers.ts";
import { AssignmentStatus } from "./assignment.ts";

@ObjectType("An item as its annotator sees it. Moves are in UCI notation.")
export class RatingTask {
  @Field(() => Int, "Its place in this annotator's order, from 1.")
  number!: number;

  @Field(() => AssignmentStatus, "What they have done with it.")
  status!: AssignmentStatus;

  @Field(() => String, "The position before the mistake. The student is to move.")
  fen!: string;

  @Field(() => String, "The student's mistake.")
  wrongMove!: string;

  @Field(() => [String], "The guidance, in sentences that join to the whole text.")
  sentences!: string[];

  @Field(() => Answers, "What they submitted.", NULLABLE)
  answers!: Answers | null;

  @Field(() => Answers, "What they have entered since, and not submitted.", NULLABLE)
  draft!: Answers | null;

  @Field(() => String, "Why they skipped it.", NULLABLE)
  skipReason!: string | null;
}

@ObjectType("How far one annotator has come.")
export class RatingProgress {
  @Field(() => Int, "How many items they have been given. Their tasks are numbered up to this.")
  given!: number;

  @Field(() => Int, "How many they have rated.")
  rated!: number;

  @Field(() => Int, "How many they have skipped.")
  skipped!: number;

  @Field(() => Int, "About how many are left for them, with the one in hand. It falls as others rate.")
  remaining!: number;
}

@ObjectType("A study as one of its annotators sees it.")
export class RatingDesk {
  @Field(() => ID, "What those who rate with an account pass as `studyId`.")
  studyId!: string;

  @Field(() => String, "The study's name.")
  name!: string;

  @Field(() => StudyState, "Where the study stands.")
  state!: StudyState;

  @Field(() => String, `${SETTINGS.instructions} Empty while the study is a draft.`)
  instructions!: string;

  @Field(() => String, SETTINGS.studentProfile)
  studentProfile!: string;

  @Field(() => [Scale], SETTINGS.rubric)
  rubric!: Scale[];

  @Field(() => String, "What the results will call this annotator.")
  pseudonym!: string;

  @Field(() => Boolean, "Whether they have called `startRating`.")
  hasStarted!: boolean;

  @Field(() => Int, "The chess rating that they gave.", NULLABLE)
  chessRating!: number | null;

  @Field(() => RatingProgress, "How far they have come.")
  progress!: Promise<RatingProgress>;
}

@ObjectType("What comes next.")
export class RatingStep {
  @Field(() => RatingTask, "Null when there is nothing for them, or the study is not open.", NULLABLE)
  task!: RatingTask | null;

  @Field(() => RatingDesk, "The study and their progress.")
  desk!: RatingDesk;
}
