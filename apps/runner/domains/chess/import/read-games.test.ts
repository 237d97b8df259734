import { Readable } from "node:stream";
import { gunzipSync, gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { toUci } from "../../../../../core/chess/move.ts";
import { InputError } from "../../../../../core/input-error.ts";
import { MAX_LINE_CHARACTERS } from "../../../../../formats/limits.ts";
import type { Collection } from "./collection.ts";
import { MAX_GAME_PLIES } from "./limits.ts";
import { readGames } from "./read-games.ts";

const GAME = '[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n';
const COMPRESSED: [string, Uint8Array][] = [
  ["games.pgn.gz", gzipSync(GAME)],
  [
    "games.pgn.zst",
    Buffer.from("KLUv/SQ1qQEAW1doaXRlICJBbm4iXQpbQmxhY2sgIkJvYiJdCgoxLiBlNCBlNSAyLiBOZjMgTmM2IDEtMAriRdyx", "base64"),
  ],
  [
    "games.pgn.bz2",
    Buffer.from(
      "QlpoOTFBWSZTWXlq8GwAABFfgAAQUAN/ADABAIo7bYQAIABUUAAAAAGqeppkGj0TRjUeUckUK+GfEQewqsplN8iQwlLk8YwDgrJ79oHK0Wp0fvi7kinChIPLV4Ng",
      "base64",
    ),
  ],
  [
    "GAMES.ZIP",
    zipSync({ "club/a.pgn": Buffer.from(GAME), "__MACOSX/._a.pgn": Buffer.from(GAME), "a.cbh": Buffer.from(GAME) }),
  ],
];
/** 100 MB of zeros in zstd, gzipped to fit here. */
const ZSTD_BOMB = gunzipSync(
  Buffer.from(
    "H4sIAAAAAAACA9PYqv+XJSKEgUGAgYGR4fd/ywNMTED2SMUuDKBg+Pv/LLfAaDCMBsNoMIwGw2gwjAbDaDCMBsNoMIwGw2gwYMPMHPwMDH7qlgA4dXqwTAwAAA==",
    "base64",
  ),
);

function read(files: Record<string, string | Uint8Array>): Promise<Collection> {
  return readGames(
    Object.entries(files).map(([name, content]) => ({ name, open: () => Readable.from(Buffer.from(content)) })),
  );
}

function game(tags: Record<string, string>, movetext = "1. e4 e5"): string {
  const header = Object.entries({ White: "Ann", Black: "Bob", ...tags }).map(([name, value]) => `[${name} "${value}"]`);
  return `${header.join(" ")}\n${movetext} *\n`;
}

function namesIn({ players }: Collection): string[] {
  return [...players.values()].map(({ name }) => name);
}

async function expectRefusal(reading: Promise<unknown>, message: string): Promise<void> {
  await expect(reading).rejects.toBeInstanceOf(InputError);
  await expect(reading).rejects.toThrow(message);
}

describe("reading files", () => {
  it.each(COMPRESSED)("decompresses %s", async (name, bytes) => {
    expect((await read({ [name]: bytes })).reading).toEqual({ format: "pgn", read: 1, students: 2, skipped: [] });
  });

  it.each(COMPRESSED)("refuses %s when it is cut short or is something else", async (name, bytes) => {
    await expectRefusal(read({ [name]: bytes.subarray(0, -12) }), `${name} is cut short, damaged or not a`);
    await expectRefusal(read({ [name]: GAME }), `${name} is cut short, damaged or not a`);
  });

  it.each(COMPRESSED)("does not blame %s for a failure to fetch it", async (name) => {
    const failure = new Error("connection reset");
    const open = (): Readable => new Readable({ read: () => {} }).destroy(failure);
    await expect(readGames([{ name, open }])).rejects.toBe(failure);
  });

  const accented = game({ Event: "Club championship", White: "Müller, Jörg", Black: "Pérez" });
  it.each([
    ["UTF-8", Buffer.from(accented)],
    ["UTF-8 with a byte order mark and CRLF", Buffer.from(`\uFEFF${accented.replaceAll("\n", "\r\n")}`)],
    ["CR line ends", Buffer.from(`A title\r${accented.replaceAll("\n", "\r")}`)],
    ["UTF-16LE", Buffer.from(`\uFEFF${accented}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\uFEFF${accented}`, "utf16le").swap16()],
    ["Latin-1", Buffer.from(accented, "latin1")],
  ])("reads names saved as %s", async (_encoding, bytes) => {
    expect(namesIn(await read({ "a.pgn": bytes }))).toEqual(["Müller, Jörg", "Pérez"]);
  });

  it("counts lines rightly where a block ends inside CRLF", async () => {
    const text = ` ${"\r\n".repeat(200_000)}${game({}, "")}`;
    await expectRefusal(read({ "a.pgn": text }), "a.pgn, line 200001: the game has no moves");
  });

  it("counts skipped games by reason, and shows the first of each", async () => {
    const games = [
      game({}),
      game({ Variant: "Atomic" }),
      game({ Variant: "Chess960" }),
      game({ FEN: "4k3/8/8/8/8/8/8/4K3 w - - 0 1" }),
      game({}, ""),
      game({ White: "ANN" }, "1. e4 { again } e5"),
      game({}, "1. e4 e5 2. Ke3"),
      game({ Date: "01/02/2024" }),
      game({}, "Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_GAME_PLIES)),
    ];
    const { reading } = await read({ "a.pgn": games.join("") });
    expect(reading.read).toBe(1);
    expect(reading.skipped.map(({ reason, count, example }) => `${count} ${reason}: ${example}`)).toEqual([
      '2 variant: a.pgn, line 3: the variant is "Atomic"',
      '1 set-up position: a.pgn, line 7: the game starts from "4k3/8/8/8/8/8/8/4K3 w - - 0 1"',
      "1 no moves: a.pgn, line 9: the game has no moves",
      "1 repeated: a.pgn, line 11: an earlier game has the same players, time and moves",
      '1 illegal move: a.pgn, line 13: White cannot play "Ke3" at move 2',
      '1 unreadable: a.pgn, line 15: the date "01/02/2024" is unclear; write it as YYYY.MM.DD',
      "1 too long: a.pgn, line 17: the game has over 2000 half-moves",
    ]);
  });

  it("takes neither unnamed people nor programs for individuals, and keeps only the people's moves", async () => {
    const opponents: Record<string, string>[] = [
      { Black: "Anonymous" },
      { Black: "?" },
      { Black: "lichess AI level 3" },
      { BlackTitle: "BOT" },
    ];
    const text = opponents.map((tags, day) => game({ Date: `2024.01.0${day + 1}`, ...tags })).join("");
    const collection = await read({ "a.pgn": text });
    expect([namesIn(collection), collection.unnamedSides.length]).toEqual([["Ann"], 2]);
  });

  it.each([
    ["", "b.pgn holds no chess games"],
    ["name,score\nAnn,3\n", "b.pgn holds no chess games"],
    [game({ Variant: "Horde" }), 'b.pgn has no usable game (1 skipped). b.pgn, line 1: the variant is "Horde"'],
    ['{"messages":[]}', "line 1: not a Lichess game (players:"],
    ['[\n{"id":\n1}]', "Lichess JSON has one game per line"],
  ])("refuses a file with nothing usable, even beside a good one: %j", async (content, message) => {
    await expectRefusal(read({ "a.pgn": GAME, "b.pgn": content }), message);
  });

  it("refuses an endless line and a compression bomb", async () => {
    await expectRefusal(read({ "a.pgn": GAME + "x".repeat(MAX_LINE_CHARACTERS + 1) }), "a.pgn, line 5: longer than");
    await expectRefusal(read({ "a.zst": ZSTD_BOMB }), "a.zst expands far more than text does");
  });
});

describe("reading Lichess JSON", () => {
  const json = (createdAt: number | string): string =>
    JSON.stringify({
      variant: "standard",
      createdAt,
      players: { white: { user: { name: "Ann" }, rating: 1500 }, black: { aiLevel: 2 } },
      moves: "e4 e5 Nf3 Nc6 Bc4 Bc5 h4",
      analysis: [{ eval: 20 }, {}, {}, {}, {}, {}, { eval: -30, best: "e1h1" }],
    });

  it("reads players, ratings and better moves", async () => {
    const collection = await read({ "a.ndjson": `${json(0)}\n\n` });
    const [{ rating, game: kept }] = collection.players.get("ann")?.sides ?? [];
    expect(collection.reading).toEqual({ format: "lichess-json", read: 1, students: 1, skipped: [] });
    expect([rating, toUci(kept.betterMoves?.[6] ?? 0)]).toEqual([1500, "e1g1"]);
  });

  it("sees one game in every spelling of its time", async () => {
    const times = [
      1_700_000_000_250,
      "2023-11-14T22:13:20Z",
      "2023-11-14 23:13:20.250000+01:00",
      "2023-11-14 22:13:20",
    ];
    const { reading } = await read({ "a.ndjson": times.map(json).join("\n") });
    expect(reading).toMatchObject({ read: 1, skipped: [{ reason: "repeated", count: 3 }] });
  });
});
