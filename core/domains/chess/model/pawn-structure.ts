import type { Placement } from "../../../chess/attacks.ts";
import { lowestBit } from "../../../chess/control.ts";
import { BLACK, type Colour, colourOf, opposite, PAWN, roleOf, WHITE } from "../../../chess/pieces.ts";
import { fileOf, rankOf, type Square, squareAt } from "../../../chess/squares.ts";

const rangeBetween = (low: number, high: number): number => (1 << high) - (1 << low);

export class PawnStructure {
  /** By colour: isolated and doubled pawns, and passed ones by how far they have come. */
  readonly weak = new Float32Array(2);
  readonly passed = new Float32Array(2);
  /** By `colour * 10 + file + 1`: a bit for each rank that has a pawn. */
  private readonly files = new Uint8Array(20);

  take({ squares }: Placement): this {
    const { files } = this;
    files.fill(0);
    for (let square = 0; square < 64; square++) {
      if (roleOf(squares[square]) === PAWN)
        files[colourOf(squares[square]) * 10 + fileOf(square) + 1] |= 1 << rankOf(square);
    }
    this.weigh(WHITE);
    this.weigh(BLACK);
    return this;
  }

  hasPawnOn(file: number, colour: Colour): boolean {
    return this.files[colour * 10 + file + 1] !== 0;
  }

  /** Whether no enemy pawn could stop a pawn of `colour` on this square. */
  isPassed(square: Square, colour: Colour): boolean {
    const at = opposite(colour) * 10 + fileOf(square) + 1;
    const ahead = colour === WHITE ? rangeBetween(rankOf(square) + 1, 8) : rangeBetween(0, rankOf(square));
    return ((this.files[at - 1] | this.files[at] | this.files[at + 1]) & ahead) === 0;
  }

  private weigh(colour: Colour): void {
    const { files } = this;
    let weak = 0;
    let passed = 0;
    for (let file = 0, at = colour * 10 + 1; file < 8; file++, at++) {
      for (let left = files[at]; left !== 0; left &= left - 1) {
        const rank = lowestBit(left);
        if ((files[at - 1] | files[at + 1]) === 0) weak += 0.5;
        if (files[at] !== 1 << rank) weak += 0.25;
        const advance = colour === WHITE ? rank : 7 - rank;
        if (this.isPassed(squareAt(file, rank), colour)) passed += (advance * advance) / 20;
      }
    }
    this.weak[colour] = weak;
    this.passed[colour] = passed;
  }
}
