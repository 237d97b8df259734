import { z } from "zod";
import type { Answers as Stored } from "../../core/studies/answers.ts";
import { Field, InputType, Int, ObjectType } from "../graphql/decorators.ts";
import { validated } from "../graphql/errors.ts";

@ObjectType("A value on one scale.")
@InputType("A value on one scale.", "ScoreInput")
class Score {
  @Field(() => String, "The scale's key.")
  scale!: string;

  @Field(() => Int, "The value.")
  value!: number;
}

@ObjectType("What an annotator says of one item.")
@InputType("What an annotator says of one item.", "AnswersInput")
export class Answers {
  @Field(() => [Score], "A rating has one for every scale. A draft may have fewer.")
  scores!: Score[];

  @Field(() => [Int], "The sentences that they marked, counted from 0.")
  misleadingSentences!: number[];

  @Field(() => String, "Anything else. May be empty.")
  comment!: string;
}

export function toStored(answers: Answers): Stored {
  return {
    scores: Object.fromEntries(answers.scores.map(({ scale, value }) => [scale, value])),
    misleadingSentences: [...new Set(answers.misleadingSentences)].sort((one, other) => one - other),
    comment: validated(z.object({ comment: z.string().max(5000) }), answers).comment,
  };
}

export function fromStored(stored: Stored | null): Answers | null {
  return stored && { ...stored, scores: Object.entries(stored.scores).map(([scale, value]) => ({ scale, value })) };
}
