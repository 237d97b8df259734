import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { parseFen, START_FEN } from "../core/chess/fen.ts";
import { legalMoves } from "../core/chess/legal-moves.ts";
import { toUci } from "../core/chess/move.ts";
import { PLANES, writePlanes } from "../core/domains/chess/leela/planes.ts";
import { POLICY_SIZE, policyIndex } from "../core/domains/chess/leela/policy.ts";
import type { ChessProblem } from "../core/domains/chess/problem.ts";
import { InputError } from "../core/input-error.ts";
import { Choice } from "../core/network/choice.ts";
import { type Floats, zeros } from "../core/network/tensor.ts";
import { Session } from "./session.ts";

/** Unpacked. A Maia network has under 4 MiB. */
export const MAX_NETWORK_BYTES = 32 * 2 ** 20;
const START: ChessProblem = { fen: START_FEN, ply: 0, lastMoves: [], rating: null, game: 0 };

/** Maia's files come gzipped or not under the same kinds of name, so the first bytes decide. */
async function unpack(file: Uint8Array): Promise<Uint8Array> {
  if (file[0] !== 0x1f || file[1] !== 0x8b) return file;
  return promisify(gunzip)(file, { maxOutputLength: MAX_NETWORK_BYTES }).catch(() => {
    throw new InputError(`It is a damaged gzip file, or unpacks to over ${MAX_NETWORK_BYTES / 2 ** 20} MiB.`);
  });
}

function refuse(cause: string): never {
  throw new InputError(
    `${cause} A Leela-format network takes ${PLANES} × 8 × 8 planes and scores ${POLICY_SIZE} moves.`,
  );
}

/** A chess network in Leela's classical format, as ONNX. */
export class LeelaNetwork {
  private constructor(
    private readonly session: Session,
    private readonly policy: string,
  ) {}

  /** Tries the network on two positions, and says what is wrong with one that fails. */
  static async open(file: Uint8Array): Promise<LeelaNetwork> {
    const session = await Session.load(await unpack(file)).catch(() =>
      refuse("It is not an ONNX model. Convert Leela's own .pb.gz weights with `lc0 leela2onnx`."),
    );
    try {
      const outputs = await session
        .run({ [session.inputNames[0]]: planesOf([START, START]) })
        .catch(() => refuse("It does not take a batch of 32-bit planes as its only input."));
      const [name, scores] =
        Object.entries(outputs).find(([, { shape }]) => `${shape}` === `2,${POLICY_SIZE}`) ??
        refuse("None of its outputs is a policy.");
      if (!(scores.data instanceof Float32Array) || !scores.data.every(Number.isFinite)) {
        refuse("Its policy is not finite 32-bit numbers.");
      }
      return new LeelaNetwork(session, name);
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  /** Each choice is among the legal moves, in their usual order. */
  async choose(problems: ChessProblem[]): Promise<Choice[]> {
    const outputs = await this.session.run({ [this.session.inputNames[0]]: planesOf(problems) }, [this.policy]);
    const { data } = outputs[this.policy];
    return problems.map(({ fen }, row) => {
      const board = parseFen(fen);
      const legal = legalMoves(board);
      const scores = Float32Array.from(legal, (move) => data[row * POLICY_SIZE + policyIndex(board, move)]);
      return new Choice(legal.map(toUci), scores);
    });
  }

  close(): Promise<void> {
    return this.session.close();
  }
}

function planesOf(problems: ChessProblem[]): Floats {
  const planes = zeros([problems.length, PLANES, 8, 8]);
  for (const [row, problem] of problems.entries()) {
    writePlanes(planes.data.subarray(row * PLANES * 64), parseFen(problem.fen), problem);
  }
  return planes;
}
