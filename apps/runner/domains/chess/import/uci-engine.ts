/** A chess engine in a process of its own, spoken to in UCI. It exits when its input closes, as it does if we die. */
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { InputError } from "../../../../../core/input-error.ts";

export interface Verdict {
  /** In UCI. */
  move: string;
  /** For the side to move. */
  centipawns: number;
}

const MATE_CENTIPAWNS = 10_000;
const PATIENCE_MS = 30_000;

/** `STUDENTSIM_ENGINE` is a path, or "off". Without it, Stockfish is looked for on PATH and where Debian puts it. */
export function findEngine(environment: NodeJS.ProcessEnv = process.env): string | undefined {
  const configured = environment.STUDENTSIM_ENGINE;
  if (configured) return configured === "off" ? undefined : configured;
  const folders = [...(environment.PATH ?? "").split(delimiter).filter(Boolean), "/usr/games"];
  const program = process.platform === "win32" ? "stockfish.exe" : "stockfish";
  return folders.map((folder) => join(folder, program)).find(existsSync);
}

export class UciEngine {
  name = "UCI engine";
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private readonly lines: AsyncIterator<string>;
  private fault = "stopped";

  constructor(
    private readonly path: string,
    private readonly patienceMs = PATIENCE_MS,
  ) {
    this.child = spawn(path, { stdio: ["pipe", "pipe", "ignore"] });
    this.child.on("error", (error) => {
      this.fault = `could not be started (${error.message})`;
    });
    // Writing to a dead engine fails; the reader reports that when the output ends.
    this.child.stdin.on("error", () => {});
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
  }

  /** One thread, a fixed depth and a fixed order of searches make the results repeatable. */
  async start(): Promise<void> {
    const greeting = await this.ask("uci", "uciok");
    this.name = greeting.find((line) => line.startsWith("id name "))?.slice("id name ".length) ?? this.name;
    await this.ask("setoption name Threads value 1\nucinewgame\nisready", "readyok");
  }

  /** The best move after `moves` from the start position, or the worth of `only`. */
  async search(moves: string[], depth: number, only?: string): Promise<Verdict> {
    const position = `position startpos${moves.length > 0 ? ` moves ${moves.join(" ")}` : ""}`;
    const lines = await this.ask(`${position}\ngo depth ${depth}${only ? ` searchmoves ${only}` : ""}`, "bestmove");
    const score = / score (cp|mate) (-?\d+)/.exec(lines.findLast((line) => line.includes(" score ")) ?? "");
    if (!score) throw this.failure("gave a move without a score");
    const value = Number(score[2]);
    return {
      move: lines[lines.length - 1].split(" ")[1] ?? "",
      centipawns: score[1] === "cp" ? value : Math.sign(value) * MATE_CENTIPAWNS,
    };
  }

  stop(): void {
    this.child.kill("SIGKILL");
    this.child.stdout.destroy();
  }

  failure(cause: string): InputError {
    return new InputError(
      `The engine ${this.path} ${cause}. Set STUDENTSIM_ENGINE to a UCI engine's path, or to "off"`,
    );
  }

  /** Sends commands, and returns the output up to and with the line that starts with `last`. */
  private async ask(commands: string, last: string): Promise<string[]> {
    const timer = setTimeout(() => {
      this.fault = `did not answer within ${this.patienceMs / 1000} s`;
      this.stop();
      void this.lines.return?.();
    }, this.patienceMs);
    try {
      this.child.stdin.write(`${commands}\n`);
      const lines: string[] = [];
      while (!lines.at(-1)?.startsWith(last)) {
        const { done, value } = await this.lines.next();
        if (done) throw this.failure(this.fault);
        lines.push(value);
      }
      return lines;
    } finally {
      clearTimeout(timer);
    }
  }
}
