import type { Domain } from "../../core/records.ts";
import { Field, Float, ID, InputType, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";
import { Erasure, Holding, Mention } from "./erasure.ts";

export const OUT_OF_REACH = "What the lab cannot erase, for you to see to.";

@InputType(
  "One person: whoever has this outside name, in every dataset of the domain. Give `studentId`, or `name` and `domain`.",
)
export class PersonInput {
  @Field(() => ID, "Any one of the students that they are.", NULLABLE)
  studentId?: string;

  @Field(() => String, "Their name in the source files, in any letter case. It finds people in a pool too.", NULLABLE)
  name?: string;

  @Field(() => DomainEnum, "Where to look for `name`. Answer logs count as MATH.", NULLABLE)
  domain?: Domain;

  @Field(() => [ID], "Datasets in which the name is someone else's.", NULLABLE)
  sparedDatasetIds?: string[];
}

@ObjectType("What is held about a person, and so what erasing them would remove.")
export class ErasurePreview {
  @Field(() => String, "Their outside name.")
  name!: string;

  @Field(() => DomainEnum, "Where it was looked for.")
  domain!: Domain;

  @Field(() => [Holding], "One for each dataset that holds them.")
  holdings!: Holding[];

  @Field(() => [String], "The uploaded files that would be deleted, whoever else is in them.")
  uploads!: string[];

  @Field(() => [Mention], "Where the name would be replaced. Null if it is too short to search text for.", NULLABLE)
  scrubbed!: Promise<Mention[] | null>;

  @Field(() => [String], OUT_OF_REACH)
  outOfReach!: Promise<string[]>;

  @Field(() => String, "A lead's download: all of `holdings` as a zip with an index. Null if there are none.", NULLABLE)
  exportPath!: string | null;

  @Field(() => Erasure, "The erasure that keeps this name out of imports already, if there is one.", NULLABLE)
  earlier!: Erasure | null;
}

@ObjectType("The disk space that the lab takes.")
export class Storage {
  @Field(() => Float, "Files as they were uploaded.")
  uploadBytes!: number;

  @Field(() => Float, "Records, weights, predictions and checkpoints.")
  outputBytes!: number;

  @Field(() => Float, "Tables and indexes, without the write-ahead log.")
  databaseBytes!: number;
}
