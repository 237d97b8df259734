/** What a tracked run holds, as GraphQL shows it. */
import { GraphQLScalarType } from "graphql";
import { toJsonDouble } from "../../core/tracking/points.ts";
import { Field, Float, ObjectType } from "../graphql/decorators.ts";

const MetricValue = new GraphQLScalarType({
  name: "MetricValue",
  description: 'A number, or one of the strings "NaN", "Infinity" and "-Infinity", which `Float` cannot hold.',
  serialize: (value) => toJsonDouble(Number(value)),
});

@ObjectType("A metric's point with the highest step, and of those the last to be measured.")
export class TrackedMetric {
  @Field(() => String, "The metric, such as `loss`.")
  name!: string;

  @Field(() => Float, "The step.")
  step!: number;

  @Field(() => MetricValue, "The value at that step.")
  value!: number;
}

@ObjectType("A label on a tracked run.")
export class TrackedTag {
  @Field(() => String, "Its key.")
  name!: string;

  @Field(() => String, "Its present value.")
  value!: string;
}

@ObjectType("A setting of a tracked run.")
export class TrackedParam extends TrackedTag {
  @Field(() => [String], "What it was before it was changed, as by resuming the run. Oldest first.")
  earlierValues!: string[];
}

@ObjectType("One metric of a tracked run over its steps.")
export class TrackedHistory {
  @Field(() => String, "The metric.")
  metric!: string;

  @Field(() => Boolean, "Whether points were left out to keep within `maxPoints`.")
  isThinned!: boolean;

  @Field(() => [Float], "The steps, in rising order. One that was logged again, as after a resume, comes twice.")
  steps!: number[];

  @Field(() => [MetricValue], "The value at each of those steps.")
  values!: number[];

  @Field(() => [Float], "When each was measured, in milliseconds since 1970.")
  timestamps!: number[];
}
