import { maxDepthRule } from "@escape.tech/graphql-armor-max-depth";
import { type DocumentNode, type GraphQLSchema, getNullableType, isListType, validate } from "graphql";
import { type ComplexityEstimator, getComplexity } from "graphql-query-complexity";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "./connection.ts";
import { Refusal } from "./errors.ts";

export const MAX_REQUEST_BYTES = 1 << 20;
export const PARSE_OPTIONS = { maxTokens: 5000 };
const MAX_DEPTH = 12;
const MAX_COST = 500_000;
/** Top-level fields are not batched with each other, so this is what bounds aliases: 100 of them. */
const TOP_LEVEL_COST = MAX_COST / 100;
const ASSUMED_LIST_LENGTH = 10;
/** Introspection needs no sign-in. These leave room for the usual query, and not for many copies of it. */
const ASSUMED_TYPES = 200;
const ASSUMED_PARTS_OF_A_TYPE = 3;

const depthRule = maxDepthRule({ n: MAX_DEPTH });

const estimate: ComplexityEstimator = ({ type, field, args, childComplexity }) => {
  const own = type.name === "Query" || type.name === "Mutation" ? TOP_LEVEL_COST : 1;
  if (field.args.some(({ name }) => name === "first")) {
    const size = Math.min(Math.max(args.first ?? args.last ?? DEFAULT_PAGE_SIZE, 1), MAX_PAGE_SIZE);
    return own + size * childComplexity;
  }
  if (!isListType(getNullableType(field.type)) || type.name.endsWith("Connection")) return own + childComplexity;
  if (!type.name.startsWith("__")) return own + ASSUMED_LIST_LENGTH * childComplexity;
  return own + (field.name === "types" ? ASSUMED_TYPES : ASSUMED_PARTS_OF_A_TYPE) * childComplexity;
};

export function checkLimits(schema: GraphQLSchema, query: DocumentNode, variables?: Record<string, unknown>): void {
  try {
    validate(schema, query, [depthRule]);
  } catch {
    throw new Refusal("TOO_COSTLY", `Fields can be nested ${MAX_DEPTH} deep at most.`);
  }
  let cost: number;
  try {
    cost = getComplexity({ schema, query, variables, estimators: [estimate] });
  } catch (error) {
    // The estimate is the first to read the variables, and also gives up on fragments that multiply.
    throw new Refusal("BAD_USER_INPUT", (error as Error).message);
  }
  if (cost > MAX_COST) {
    throw new Refusal("TOO_COSTLY", `This costs ${cost} and the limit is ${MAX_COST}. Ask for smaller pages.`);
  }
}
