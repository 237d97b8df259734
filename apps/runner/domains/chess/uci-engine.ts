/** A chess engine in a process of its own, spoken to in UCI. It exits when its input closes, as it does if we die. */
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import type { Board } from "../../../../core/chess/board.ts";
import { toFen } from "../../../../core/chess/fen.ts";
import { legalMoves } from "../../../../core/chess/legal-moves.ts";
import { type Move, toUci } from "../../../../core/chess/move.ts";
import { parseUci } from "../../../../core/chess/notation.ts";
import { InputError } from "../../../../core/input-error.ts";
import { finalLines } from "./uci-output.ts";

export interface Verdict {
  /** In UCI. */
  move: string;
  /** For the side to move. */
  centipawns: number;
}

const PATIENCE_MS = 30_000;
/** Past this depth, patience grows by this factor with each half-move, as the search does. */
const [QUICK_DEPTH, GROWTH_PER_PLY] = [9, 1.6];
/** Clearing a larger table for each position would take longer than a shallow search. */
const SCORING_HASH_MEGABYTES = 2;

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
  /** The most lines that it can report at once. */
  private maxLines = 1;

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
    this.maxLines = Number(/^option name MultiPV .*\bmax (\d+)/im.exec(greeting.join("\n"))?.[1] ?? 1);
    await this.ask("setoption name Threads value 1\nucinewgame\nisready", "readyok");
  }

  /** The best move after `moves` from the start position, or the worth of `only`. */
  search(moves: string[], depth: number, only?: string): Promise<Verdict> {
    return this.verdict(`startpos${moves.length > 0 ? ` moves ${moves.join(" ")}` : ""}`, depth, only);
  }

  /** Centipawns by legal move in UCI. The engine first forgets its earlier searches, so that their order is moot. */
  async scoreEveryMove(board: Board, depth: number): Promise<Record<string, number>> {
    const [position, moves] = [`fen ${toFen(board)}`, legalMoves(board)];
    const options = { Hash: SCORING_HASH_MEGABYTES, MultiPV: Math.min(moves.length, this.maxLines) };
    const settings = Object.entries(options).map(([name, value]) => `setoption name ${name} value ${value}\n`);
    await this.ask(`${settings.join("")}ucinewgame\nisready`, "readyok");

    const exact = new Map<Move, number>();
    for (const { move, centipawns, isBound } of finalLines(await this.go(position, depth))) {
      if (!isBound) exact.set(parseUci(board, move), centipawns);
    }
    const scores: Record<string, number> = {};
    for (const move of moves) scores[toUci(move)] = exact.get(move) ?? (await this.scoreAlone(board, move, depth));
    return scores;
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

  private async scoreAlone(board: Board, move: Move, depth: number): Promise<number> {
    const verdict = await this.verdict(`fen ${toFen(board)}`, depth, toUci(move));
    if (parseUci(board, verdict.move) !== move) throw this.failure("supports neither MultiPV nor searchmoves");
    return verdict.centipawns;
  }

  private async verdict(position: string, depth: number, only?: string): Promise<Verdict> {
    const output = await this.go(position, depth, only);
    const [best] = finalLines(output);
    if (!best) throw this.failure("gave a move without a score");
    return { move: output[output.length - 1].split(/\s+/)[1] ?? "", centipawns: best.centipawns };
  }

  private go(position: string, depth: number, only?: string): Promise<string[]> {
    const commands = `position ${position}\ngo depth ${depth}${only ? ` searchmoves ${only}` : ""}`;
    return this.ask(commands, "bestmove", this.patienceMs * GROWTH_PER_PLY ** Math.max(0, depth - QUICK_DEPTH));
  }

  /** Sends commands, and returns the output up to and with the line that starts with `last`. */
  private async ask(commands: string, last: string, patienceMs = this.patienceMs): Promise<string[]> {
    const timer = setTimeout(() => {
      this.fault = `did not answer within ${Math.round(patienceMs / 1000)} s`;
      this.stop();
      void this.lines.return?.();
    }, patienceMs);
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
