import type { Domain } from "../../core/records.ts";
import { PUBLISHED_SOURCE, publishedResults } from "../../seeds/published-results.ts";
import { Field, Float, ObjectType } from "../graphql/decorators.ts";
import { Provenance } from "../graphql/provenance.ts";

@ObjectType("One system's figures in the paper.")
class PublishedResult {
  @Field(() => String, "The system, as the paper names it.")
  system!: string;

  @Field(() => Float, "Mean fidelity.")
  fidelity!: number;

  @Field(() => Float, "Mean responsiveness.")
  responsiveness!: number;
}

@ObjectType("The paper's table for one domain. It is for orientation: its students and models are not yours.")
export class PublishedTable {
  @Field(() => Provenance, "Always PUBLISHED.")
  provenance!: Provenance;

  @Field(() => String, "Where the figures come from.")
  source!: string;

  @Field(() => [PublishedResult], "One row per system.")
  rows!: PublishedResult[];
}

export function publishedTable(domain: Domain): PublishedTable {
  return { provenance: "PUBLISHED", source: PUBLISHED_SOURCE, rows: publishedResults(domain) };
}
