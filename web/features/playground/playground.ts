import { graphql, type ResultOf } from "../../shared/api/graphql.ts";

const REPLY = graphql("fragment Reply on PlaygroundReply { answer text alternatives { answer probability } }");

export const PLAYGROUND = graphql(
  `query Playground($input: PlaygroundInput!) {
    playground(input: $input) {
      problem {
        __typename
        ... on ChessProblem { fen lastMoves }
        ... on MathProblem { item question key options { letter text } }
        ... on EssayProblem { topic error { before wrong after } }
      }
      source { split record { target wrongAnswer guidance } }
      answers {
        simulator { id name inputs experiment { id name isStale } }
        unavailable unaided { ...Reply } revised { ...Reply }
      }
    }
  }`,
  [REPLY],
);

export type Played = ResultOf<typeof PLAYGROUND>["playground"];
export type Reply = ResultOf<typeof REPLY>;

/** For `updateUrl`, when the problem changes. */
export const NO_PROBLEM = {
  record: null,
  fen: null,
  moves: null,
  item: null,
  topic: null,
  guidance: null,
  mistake: null,
};
