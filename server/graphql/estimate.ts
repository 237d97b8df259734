import type { Estimate as Computed } from "../../core/statistics/estimate.ts";
import { Field, Float, Int, NULLABLE, ObjectType } from "./decorators.ts";

@ObjectType("A mean with its 95% interval.")
export class Estimate implements Computed {
  @Field(() => Float, "The mean.")
  mean!: number;

  @Field(() => Float, "The interval's lower end. Null when there is too little data for one.", NULLABLE)
  low!: number | null;

  @Field(() => Float, "The interval's upper end. Null when there is too little data for one.", NULLABLE)
  high!: number | null;

  @Field(() => Int, "How many values it rests on. For a simulator these are students, never records.")
  n!: number;
}
