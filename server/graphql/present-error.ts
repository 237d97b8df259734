import { randomUUID } from "node:crypto";
import { unwrapResolverError } from "@apollo/server/errors";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { QueryFailedError } from "typeorm";
import { InputError } from "../../core/input-error.ts";
import { diskFull } from "../files/room.ts";
import { log } from "../log.ts";
import { Refusal } from "./errors.ts";

/** PostgreSQL's "data exception" class: a malformed id, a NUL in a text, a number out of range. */
const DATA_EXCEPTION = /^22/;
const FOREIGN_KEY_VIOLATION = "23503";
/** The system's codes for a full disk and a spent quota, and PostgreSQL's. */
const NO_ROOM = ["ENOSPC", "EDQUOT", "53100"];

/** What a client may know of a failure. A fault's own message can hold SQL or paths, so it goes to the log alone. */
export function asRefusal(cause: unknown): Refusal {
  if (cause instanceof Refusal) return cause;
  if (cause instanceof InputError) return new Refusal("BAD_USER_INPUT", cause.message);
  const { code = "" } = Object(cause) as { code?: string };
  if (NO_ROOM.includes(code)) return diskFull();
  if (cause instanceof QueryFailedError) {
    if (DATA_EXCEPTION.test(code)) return new Refusal("BAD_USER_INPUT", `An argument is not valid: ${cause.message}`);
    if (code === FOREIGN_KEY_VIOLATION) return new Refusal("CONFLICT", "Something that this needs has just changed.");
  }
  const id = randomUUID();
  log.error({ fault: id, error: cause }, "A request met a fault.");
  return new Refusal("INTERNAL_SERVER_ERROR", `Something went wrong on the server. Its log has more under ${id}.`);
}

export function presentError(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
  const cause = unwrapResolverError(error);
  const isAboutTheRequest = cause instanceof GraphQLError && formatted.extensions?.code !== "INTERNAL_SERVER_ERROR";
  if (isAboutTheRequest) return formatted;
  const { message, extensions } = asRefusal(cause instanceof GraphQLError ? (cause.originalError ?? cause) : cause);
  return { ...formatted, message, extensions };
}
