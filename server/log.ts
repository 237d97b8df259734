/** The server's log, on stderr. Messages are fixed text, and fields hold ids and never what a user wrote. */
import { pino } from "pino";
import { InputError } from "../core/input-error.ts";

/** Parsers and the database put the value that they choked on in quotes, and it may be somebody's name. */
const QUOTED = /".*"/gs;

/** Leaves out the rest of an error, such as a statement's parameters, and the messages that name users' files. */
export function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { message, code, constraint, stack = "" } = error as Error & { code?: string; constraint?: string };
  const frames = stack
    .replace(message, "")
    .split("\n")
    .filter((line) => line.startsWith("    at "));
  return {
    type: error.constructor.name,
    message: error instanceof InputError ? undefined : message.replace(QUOTED, '"…"'),
    code,
    constraint,
    stack: frames.join("\n"),
  };
}

// A closed pipe or a full disk must not take the server with it.
process.stderr.on("error", () => {});

const destination = process.stderr.isTTY
  ? (await import("pino-pretty")).build({ destination: process.stderr, singleLine: true })
  : process.stderr;

/** Only `serve` asks for more than warnings. */
export const log = pino(
  {
    level: "warn",
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { error: describeError },
  },
  destination,
);
