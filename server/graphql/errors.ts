import { GraphQLError } from "graphql";
import type { ZodType } from "zod";

export const ERROR_CODES = {
  UNAUTHENTICATED: "No valid session or token came with the request.",
  FORBIDDEN: "The caller's role does not allow this.",
  BAD_USER_INPUT: "An argument is wrong. `extensions.field` names it where one alone is at fault.",
  NOT_FOUND: "An id names nothing.",
  CONFLICT: "The present state does not allow this, such as retrying a job that succeeded.",
  RATE_LIMITED: "Too many attempts. The message says how long to wait.",
  TOO_COSTLY: "The operation is past the depth, cost or row limit.",
  DISK_FULL: "The server has no room to store this. Nothing of it was kept.",
  BAD_REQUEST: "The request is not a GraphQL request.",
  GRAPHQL_PARSE_FAILED: "The operation is not GraphQL, or is too long.",
  GRAPHQL_VALIDATION_FAILED: "The operation does not fit the schema.",
  OPERATION_RESOLUTION_FAILURE: "`operationName` does not single out an operation of the document.",
  INTERNAL_SERVER_ERROR: "A fault of the server. The message gives an id to look for in its log.",
};
export type ErrorCode = keyof typeof ERROR_CODES;

const HTTP_STATUS: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  TOO_COSTLY: 413,
  INTERNAL_SERVER_ERROR: 500,
  DISK_FULL: 507,
};

/** An expected "no". Its message is written for the user and reaches them as it is. */
export class Refusal extends GraphQLError {
  /** For the routes beside GraphQL. */
  readonly status: number;

  constructor(code: ErrorCode, message: string, field?: string) {
    super(message, { extensions: { code, ...(field && { field }) } });
    this.status = HTTP_STATUS[code] ?? 400;
  }
}

export function found<Row>(row: Row | null | undefined, what: string): Row {
  if (row === null || row === undefined) throw new Refusal("NOT_FOUND", `There is no such ${what}.`);
  return row;
}

export function parsed<Value>(schema: ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const field = path.join(".");
  throw new Refusal("BAD_USER_INPUT", field ? `${field}: ${message}` : message, field);
}

/** For GraphQL arguments, where null means "not given". */
export function validated<Value>(schema: ZodType<Value>, input: object): Value {
  return parsed(schema, Object.fromEntries(Object.entries(input).filter(([, value]) => (value ?? null) !== null)));
}

/** For a row of a file, whose `place` is such as "ratings.csv, row 12". */
export const refusalAt = ({ place }: { place: string }, cause: string): Refusal =>
  new Refusal("BAD_USER_INPUT", `${place}: ${cause}`);
