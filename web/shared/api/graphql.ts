import { initGraphQLTada } from "gql.tada";
import type { introspection } from "../../graphql-env.d.ts";

export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { DateTimeISO: string; JSONObject: Record<string, unknown>; MetricValue: number | string };
}>();

export type { ResultOf } from "gql.tada";

type Types = introspection["types"];
export type Enum<Name extends keyof Types> = Types[Name] extends { enumValues: infer Value } ? Value : never;
