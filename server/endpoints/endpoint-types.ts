import { defineEnum, Field, Float, ID, InputType, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { DEFAULT_POOL_RECORDS } from "./rewrite-service.ts";

const EndpointKind = defineEnum("EndpointKind", "Who serves a model.", {
  OPENAI: "OpenAI.",
  AZURE: "Azure OpenAI.",
  COMPATIBLE: "Any server with OpenAI's chat completions, such as vLLM or llama.cpp.",
});

@ObjectType("What a million tokens cost, in the operator's currency.")
class Prices {
  @Field(() => Float, "For the prompt.")
  input!: number;

  @Field(() => Float, "For the answer and any reasoning.")
  output!: number;
}

@ObjectType("A language model that the operator has configured. Its address and its key are not shown.")
export class ModelEndpoint {
  @Field(() => String, "What `--endpoint` and the mutations call it.")
  name!: string;

  @Field(() => EndpointKind, "Who serves it.")
  kind!: string;

  @Field(() => String, "The model's name.")
  model!: string;

  @Field(() => String, "The pattern of its models' names, if it serves an adapter for each student.", NULLABLE)
  studentModel?: string;

  @Field(() => Prices, "Null for a free endpoint. With prices, it needs a spending cap.", NULLABLE)
  prices?: Prices;

  @Field(() => Boolean, "Whether the server's environment holds its key. Null if it needs none.", NULLABLE)
  isKeySet!: boolean | null;
}

@ObjectType("A guess from the lengths of sampled prompts. It counts no retries, and takes nothing off for the cache.")
export class CostEstimate {
  @Field(() => Float, "How many requests.")
  requests!: number;

  @Field(() => Float, "Tokens sent.")
  inputTokens!: number;

  @Field(() => Float, "Tokens received, with up to 1,000 a request for a reasoning model's thinking.")
  outputTokens!: number;

  @Field(() => Float, "In the prices' currency. Null for an endpoint without prices.", NULLABLE)
  cost!: number | null;
}

const SPENDING_CAP = "The most that the job may spend, over all its attempts. Required for an endpoint with prices.";

@InputType("A language model that is to play each student.")
export class AddPromptedSimulatorInput {
  @Field(() => String, "One of `endpoints`, by name.")
  endpoint!: string;

  @Field(() => String, "What results call it. The endpoint's name unless given.", NULLABLE)
  name?: string | null;

  @Field(() => ID, "Which of the `adapterSets` an endpoint with `studentModel` serves, if there are several.", NULLABLE)
  adaptersJobId?: string | null;

  @Field(() => Boolean, "Also run the two controls, at two more requests for each guided record.", NULLABLE)
  controls?: boolean | null;

  @Field(() => Float, SPENDING_CAP, NULLABLE)
  spendingCap?: number | null;
}

@InputType("A dataset whose guidance a language model is to write anew.")
export class RewriteGuidanceInput {
  @Field(() => ID, "The original, which stays as it is.")
  datasetId!: string;

  @Field(() => String, "One of `endpoints`, by name.")
  endpoint!: string;

  @Field(() => Float, SPENDING_CAP, NULLABLE)
  spendingCap?: number | null;

  @Field(() => String, "The new dataset's name.", NULLABLE)
  name?: string | null;

  @Field(() => [String], "Keys of guidance modes to deal the records among. Otherwise each keeps its mode.", NULLABLE)
  modes?: string[] | null;

  @Field(() => Int, `How many of the pool's guided records to keep. ${DEFAULT_POOL_RECORDS} unless given.`, NULLABLE)
  poolRecords?: number | null;
}
