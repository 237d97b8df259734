import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { syntheticPgn } from "../../../../../seeds/demo-cohort.ts";
import { parsePgnTime } from "./pgn-dates.ts";
import { PgnReader } from "./pgn-reader.ts";
import { replay } from "./replay.ts";
import { UNDATED, type WrittenGame } from "./written-game.ts";

function read(text: string): WrittenGame[] {
  const games: WrittenGame[] = [];
  const reader = new PgnReader((game) => games.push(game));
  for (const [index, line] of text.split("\n").entries()) reader.readLine(line, index + 1);
  reader.end();
  return games;
}

function betterMovesIn(movetext: string): Record<number, string> {
  return Object.fromEntries(read(`[Event "?"]\n${movetext}`)[0].betterMoves);
}

describe("reading PGN", () => {
  it("gives a time control as the seconds for 40 moves", () => {
    const secondsOf = (control: string): number | undefined => read(`[TimeControl "${control}"]\n1. e4 *`)[0].seconds;
    const controls = { "180+2": 260, "600": 600, "40/5400+30:1800+30": 6600, "-": undefined, "?": undefined };
    expect(Object.keys(controls).map(secondsOf)).toEqual(Object.values(controls));
  });

  it("reads a game as ChessBase writes it", () => {
    const [game] = read(`Club games, spring term

[White "O'Neil, \\"Red\\""]
[Black "Müller, Jan"]
a stray line
[Date "2019.03.??"]
[WhiteElo "1850"]
[BlackElo "?"]

{[%evp 0,9,20,31] An introduction (unclosed
[%cal Ge2e4] 1-0} 1.e4 e5 2.Nf3 $1 Nc6 3.Bc4 Nd4 $6 ({Safer:} 3...Bc5 4.c3 (4.b4 $5) 4...Nf6 $11)
4.0-0 ; the rest of the line 4...a6
% an escaped line
4...Nxf3+ += 1/2-1/2`);
    expect(game).toEqual({
      line: 3,
      players: [
        { name: `O'Neil, "Red"`, rating: 1850, isProgram: false },
        { name: "Müller, Jan", rating: null, isProgram: false },
      ],
      time: Date.UTC(2019, 2, 1),
      moves: ["e4", "e5", "Nf3", "Nc6", "Bc4", "Nd4", "0-0", "Nxf3+"],
      betterMoves: new Map([[5, "Bc5"]]),
      skip: undefined,
    });
  });

  it("tells games apart without results, blank lines, moves or tags", () => {
    const games = read(`[White "a"]\n1. e4\n[White "b"]\n[White "c"] 1. d4 1-0[White "d"]\n1. c4 *\n\n1. Nf3 d5 0-1`);
    const summary = games.map(({ players, moves }) => `${players[0].name}:${moves}`);
    expect(summary).toEqual(["a:e4", "b:", "c:d4", "d:c4", ":Nf3,d5"]);
  });

  it("loses only the game in which a comment or a variation is left open", () => {
    const games = read(`[White "a"]\n1. e4 { oops\n[White "b"]\n1. e4 (1. d4 *\n[White "c"]\n1. e4 *`);
    expect(games.map(({ skip }) => skip?.cause)).toEqual([
      "a comment is never closed",
      "a variation is never closed",
      undefined,
    ]);
  });

  it.each([
    ["1. f3 { [%eval -0.5] Inaccuracy. e4 was best. }", { 0: "e4" }],
    ["1. f3 { (0.2 → -0.5) Inaccuracy. Nf3\nwas\u00a0best. }", { 0: "Nf3" }],
    ["1. f3 { Mistake. Best move was d4. }", { 0: "d4" }],
    ["1. e4 f6?! (1... e5 2. Nf3) (1... c5)", { 1: "e5" }],
    ["1. f3 $4 (1. g4? e5) (1. h4 $2) (1. e4 f6?)", { 0: "e4" }],
    ["1. e4!? (1. d4) e5 (1... f6 { c5 was best. })", {}],
  ])("finds the better moves in %j", (movetext, expected) => {
    expect(betterMovesIn(movetext)).toEqual(expected);
  });

  it.each(["--", "Z0", "Ke2", "♘f6", "e9"])("refuses the move %s, and does not pass over it", (move) => {
    expect(replay(read(`1. e4 ${move} *`)[0])).toMatchObject({ cause: `Black cannot play "${move}" at move 1` });
  });

  it("finds the same main line whatever is written between the moves", () => {
    const [{ moves }] = read(syntheticPgn({ students: 0, poolGames: 1 }));
    const asides = fc.constantFrom(
      ...[" ", "\n", " 12. ", " 3...", " $14 ", "{}", " {a (b\n1-0 e4} ", "(1. a3 {)} (1. h3) *)", " ;e4 {\n", " +- "],
    );
    const fillers = fc.array(fc.array(asides, { minLength: 1 }), { minLength: moves.length, maxLength: moves.length });
    const isUnmoved = (between: string[][]): void => {
      const movetext = moves.map((move, ply) => move + between[ply].join("")).join("");
      expect(read(`[Event "?"]\n${movetext} *`).map((game) => game.moves)).toEqual([moves]);
    };
    fc.assert(fc.property(fillers, isUnmoved), { seed: 1 });
  });

  it("never throws, whatever the text", () => {
    const pieces = fc.constantFrom(
      '[White "',
      '"]',
      "\n",
      " ",
      "{",
      "}",
      "(",
      ")",
      "1.",
      "e4",
      "?",
      "$",
      "[",
      "*",
      "x",
    );
    const survives = (text: string): boolean => read(text).every((game) => replay(game) !== undefined);
    fc.assert(fc.property(fc.string({ unit: pieces, maxLength: 40 }), survives), { seed: 1, numRuns: 2000 });
  });
});

describe("reading dates", () => {
  it.each([
    ["2024.02.01", "13:05:09", "2024-02-01T13:05:09Z"],
    ["2024-2-1", "1:05 PM", "2024-02-01T13:05:00Z"],
    ["2024/02/01", "??:??:??", "2024-02-01T00:00:00Z"],
    ["2024-02-01T13:05:09Z", "", "2024-02-01T13:05:09Z"],
    ["20240201", "", "2024-02-01T00:00:00Z"],
    ["2024.??.??", "", "2024-01-01T00:00:00Z"],
    ["01.02.2024", "", "2024-02-01T00:00:00Z"],
    ["13/02/2024", "", "2024-02-13T00:00:00Z"],
    ["2/13/2024", "", "2024-02-13T00:00:00Z"],
    ["Feb 1, 2024", "10:00:00 PST", "2024-02-01T10:00:00Z"],
  ])("reads %s %s", (date, clock, expected) => {
    expect(parsePgnTime(date, clock)).toBe(Date.parse(expected));
  });

  it("leaves an unknown date out, and does not guess at an unclear one", () => {
    expect(parsePgnTime("????.??.??", "")).toBe(UNDATED);
    expect(["01/02/2024", "2024.13.01", "spring"].map((date) => parsePgnTime(date, ""))).toEqual([NaN, NaN, NaN]);
  });
});
