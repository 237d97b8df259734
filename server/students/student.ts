import { Column, Entity } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Split } from "../datasets/split.ts";
import { Field, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";

@Entity("students")
@ObjectType("One learner in one dataset.")
export class Student extends Row {
  @References(() => Dataset)
  datasetId!: string;

  @Column("text")
  @Field(() => String, "What they are called here, such as S07. Unique within the dataset.")
  pseudonym!: string;

  @Column("text")
  outsideName!: string;

  @Column("int", { nullable: true })
  @Field(() => Int, "Their chess rating, where the source gives one.", NULLABLE)
  rating!: number | null;

  @Column("jsonb")
  @Field(() => Split, "What their adapter trains on.")
  train!: Split;

  @Column("jsonb")
  @Field(() => Split, "Their latest records, which nothing trains on.")
  test!: Split;
}
