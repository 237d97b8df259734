import { graphql, type ResultOf } from "../../shared/api/graphql.ts";

export const TEST_RECORD = graphql(`
  fragment AnsweredRecord on TestRecord {
    key kind target wrongAnswer mode guidance statesAnswer
    problem {
      __typename
      ... on ChessProblem { fen ply lastMoves }
      ... on MathProblem { item question key skills options { letter text } revisedOptions { letter text } }
      ... on EssayProblem { topic level error { before wrong after type } }
    }
    answers {
      simulator answer score matches withoutGuidance withShuffledGuidance scoreWithoutGuidance scoreWithShuffledGuidance
      checked { text issues { start end type message } }
    }
  }
`);

export type TestRecord = ResultOf<typeof TEST_RECORD>;
export type Answer = TestRecord["answers"][number];

export interface CardProps<Name extends TestRecord["problem"]["__typename"]> {
  record: TestRecord;
  problem: Extract<TestRecord["problem"], { __typename: Name }>;
  colorOf: (simulator: string) => string;
}
