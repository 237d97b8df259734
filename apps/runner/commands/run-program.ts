import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { InputError } from "../../../core/input-error.ts";
import type { Environment } from "./environment.ts";

const MAX_LINE_CHARACTERS = 10_000;
/** A process that the program left behind can hold its pipes open for ever. */
const DRAIN_MS = 2000;

export interface Exit {
  code: number | null;
  signal: string | null;
}

/** Gives lines as a terminal would leave them, so a progress bar is one line and not thousands. */
export function lineSplitter(
  secrets: string[],
  onLine: (line: string) => void,
): { add(text: string): void; end(): void } {
  const longestFirst = secrets.flatMap((secret) => secret.match(/[^\r\n]+/g) ?? []).sort((a, b) => b.length - a.length);
  const hide = (text: string): string =>
    longestFirst.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text);
  const emit = (line: string): void => {
    const shown = hide(stripVTControlCharacters(line.split("\r").findLast((part) => part.trim()) ?? ""));
    if (shown.trim()) onLine(shown.trimEnd().slice(0, MAX_LINE_CHARACTERS));
  };
  let unfinished = "";
  return {
    add(text) {
      const lines = (unfinished + text).split("\n");
      unfinished = lines.pop() ?? "";
      // Hidden before it is cut, or the end of a secret could be left.
      if (unfinished.length > MAX_LINE_CHARACTERS) unfinished = hide(unfinished).slice(-MAX_LINE_CHARACTERS);
      lines.forEach(emit);
    },
    end: () => emit(unfinished),
  };
}

/** Without a shell. The program stays in the runner's process group, where the executor can end it. */
export async function runProgram(
  [program, ...args]: string[],
  cwd: string,
  { variables, secrets }: Environment,
  onLine: (line: string) => void,
): Promise<Exit> {
  const child = spawn(program, args, { cwd, env: variables, stdio: ["ignore", "pipe", "pipe"] });
  const follow = (stream: Readable): Promise<void> => {
    const lines = lineSplitter(secrets, onLine);
    return new Promise<void>((resolve) => stream.setEncoding("utf8").on("data", lines.add).once("close", resolve)).then(
      lines.end,
    );
  };
  const streams = [child.stdout, child.stderr];
  const drained = Promise.all(streams.map(follow));
  const [code, signal] = await once(child, "exit").catch((error) => {
    throw new InputError(
      `${program} could not be started (${error.code}). The operator must install it where jobs run.`,
    );
  });
  await Promise.race([drained, setTimeout(DRAIN_MS, undefined, { ref: false })]);
  for (const stream of streams) stream.destroy();
  await drained;
  return { code, signal };
}
