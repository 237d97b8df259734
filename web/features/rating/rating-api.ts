/** All that the rating screen asks of the server. It bypasses the app's client: a link has no session, and nothing is cached. */
import type { TadaDocumentNode } from "gql.tada";
import { print } from "graphql";
import { API_PATH } from "../../shared/api/client.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";

export const SCALE = graphql("fragment RubricScale on Scale { key name question kind anchors }");
export const ANSWERS = graphql("fragment Said on Answers { scores { scale value } misleadingSentences comment }");
const DESK = graphql(
  `fragment Desk on RatingDesk {
    studyId name state instructions studentProfile pseudonym hasStarted
    rubric { ...RubricScale }
    progress { given rated skipped remaining }
  }`,
  [SCALE],
);
const TASK = graphql(
  `fragment Task on RatingTask {
    number status fen wrongMove sentences skipReason answers { ...Said } draft { ...Said }
  }`,
  [ANSWERS],
);
const STEP = graphql("fragment Step on RatingStep { desk { ...Desk } task { ...Task } }", [DESK, TASK]);

export type Answers = ResultOf<typeof ANSWERS>;
export type Desk = ResultOf<typeof DESK>;
export type Task = ResultOf<typeof TASK>;

export const MY_DESKS = graphql("query MyDesks($studyId: ID) { myStudies(studyId: $studyId) { ...Desk } }", [DESK]);
export const MY_TASK = graphql(
  "query MyTask($studyId: ID, $number: Int!) { myTask(studyId: $studyId, number: $number) { ...Task } }",
  [TASK],
);
export const START = graphql(
  `mutation StartRating($studyId: ID, $chessRating: Int) {
    step: startRating(studyId: $studyId, chessRating: $chessRating) { ...Step }
  }`,
  [STEP],
);
export const NEXT = graphql("mutation NextTask($studyId: ID) { step: nextTask(studyId: $studyId) { ...Step } }", [
  STEP,
]);
export const SUBMIT = graphql(
  `mutation SubmitRating($studyId: ID, $number: Int!, $answers: AnswersInput!) {
    step: submitRating(studyId: $studyId, number: $number, answers: $answers) { ...Step }
  }`,
  [STEP],
);
export const SKIP = graphql(
  `mutation SkipTask($studyId: ID, $number: Int!, $reason: String!) {
    step: skipTask(studyId: $studyId, number: $number, reason: $reason) { ...Step }
  }`,
  [STEP],
);
export const SAVE_DRAFT = graphql(`
  mutation SaveDraft($studyId: ID, $number: Int!, $answers: AnswersInput!) {
    saveDraft(studyId: $studyId, number: $number, answers: $answers)
  }
`);

/** A link's secret, or else the study that the signed-in account rates in. */
export interface Seat {
  secret?: string;
  studyId?: string;
}

/** The server understood and said no, so asking again would not help. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}

const REFUSALS = ["UNAUTHENTICATED", "FORBIDDEN", "NOT_FOUND", "CONFLICT", "BAD_USER_INPUT"];
const TIMEOUT_MS = 15_000;

export async function ask<Result, Variables>(
  { secret, studyId }: Seat,
  document: TadaDocumentNode<Result, Variables>,
  variables: Variables,
): Promise<Result> {
  const response = await fetch(API_PATH, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(secret && { Authorization: `Bearer ${secret}` }) },
    body: JSON.stringify({ query: print(document), variables: { ...variables, studyId } }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const reply: { data?: Result; errors?: { message: string; extensions: { code: string } }[] } = await response.json();
  const error = reply.errors?.[0];
  if (error && REFUSALS.includes(error.extensions.code)) throw new Refusal(error.message, error.extensions.code);
  if (error || !reply.data) throw new Error(error?.message ?? `The server answered ${response.status}.`);
  return reply.data;
}
