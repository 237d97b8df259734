import { execFile } from "node:child_process";

export const ANSWER_WITHIN_MS = 30_000;

export class ProgramFailure extends Error {
  constructor(
    message: string,
    /** The exit code, the system's reason for not starting it, or null if it was killed. */
    readonly code: number | string | null,
  ) {
    super(message);
  }
}

/** The server's environment, for programs that have no business with its database. */
export function sharedEnvironment(): NodeJS.ProcessEnv {
  const { DATABASE_URL: _, ...environment } = process.env;
  return environment;
}

/** Resolves to what the program printed. */
export function runProgram(program: string, args: string[], input = "", signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { env: sharedEnvironment(), timeout: ANSWER_WITHIN_MS, signal };
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const silence = error.killed ? `No answer within ${ANSWER_WITHIN_MS / 1000} s.` : `${program}: ${error.code}`;
      reject(new ProgramFailure(stderr.trim() || stdout.trim() || silence, error.code ?? null));
    });
    // A program that exits without reading is reported by its exit code.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Words for a POSIX shell, each of which stays one word whatever it holds. */
export const quoted = (...words: string[]): string =>
  words.map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`).join(" ");
