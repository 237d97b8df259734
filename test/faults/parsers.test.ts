/** Every parser meets damaged copies of a good input with a result or an InputError. FUZZ_RUNS makes it longer. */
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { pack } from "tar-stream";
import { afterAll, expect, it } from "vitest";
import { readGames } from "../../apps/runner/domains/chess/import/read-games.ts";
import { parseFen, START_FEN } from "../../core/chess/fen.ts";
import { legalMoves } from "../../core/chess/legal-moves.ts";
import { parseLegalFen } from "../../core/chess/legal-position.ts";
import { readSetUp } from "../../core/chess/set-up.ts";
import { ExperimentFile } from "../../core/experiments/experiment-file.ts";
import { InputError } from "../../core/input-error.ts";
import { DOMAINS } from "../../core/records.ts";
import { parseFilter, parseOrdering } from "../../core/tracking/search.ts";
import { checkClaims } from "../../core/tutoring/claims/check-claims.ts";
import { readLog } from "../../formats/answer-logs/read-log.ts";
import { RecordFile } from "../../formats/authors/record-file.ts";
import { readResults } from "../../formats/authors/results.ts";
import { readTrainingConfig } from "../../formats/authors/training-config.ts";
import type { PlainFile } from "../../formats/decompress.ts";
import { identify } from "../../formats/identify.ts";
import { readEssays } from "../../formats/l2/read-essays.ts";
import { readAnswers } from "../../formats/math/read-answers.ts";
import { readTensorLayout } from "../../formats/peft/safetensors-header.ts";
import { readRatings } from "../../formats/studies/read-ratings.ts";
import { readResponses } from "../../formats/studies/read-responses.ts";
import { LeelaNetwork } from "../../runtime/leela-network.ts";
import { DEFAULT_RUBRIC } from "../../seeds/rubric.ts";
import { parseCondition } from "../../server/run-table/condition.ts";
import { fileOf, inventFolder, jsonLines } from "../support/authors-files.ts";
import { asBrat, asEfcamdat, asJsonLines, asM2, syntheticEssays } from "../support/essays.ts";
import { temporaryFolder } from "../support/lab.ts";
import { loraWeights } from "../support/peft-files.ts";
import { tinyPrior } from "../support/tiny-prior.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 40);
const TOKENS = [
  ...`"'{}[]()<>,;:|&*\\-.#\t\n\r\0`,
  ...["__proto__", "constructor", "null", "-1", "1e999", "9".repeat(30), "é", "😀", "\\ud800", "\uFEFF"],
];

/** A stretch is replaced by a token, by any ASCII, or by copies of itself. Overwriting keeps a binary file's offsets. */
const change = fc.record({
  place: fc.noBias(fc.nat(1e6)),
  length: fc.nat(12),
  by: fc.oneof(
    fc.constantFrom(...TOKENS),
    fc.string({ maxLength: 3 }),
    fc.record({ copies: fc.constantFrom(0, 2, 30, 1000) }),
    fc.record({ byte: fc.nat(255) }),
  ),
  endsHere: fc.noBias(fc.nat(15)).map((draw) => draw === 15),
});
type Change = typeof change extends fc.Arbitrary<infer Value> ? Value : never;

function damage(bytes: Buffer, { place, length, by, endsHere }: Change): Buffer {
  const start = place % (bytes.length + 1);
  const stretch = bytes.subarray(start, start + length);
  let added: Buffer;
  if (typeof by === "string") added = Buffer.from(by);
  else added = "byte" in by ? Buffer.alloc(stretch.length, by.byte) : Buffer.concat(Array(by.copies).fill(stretch));
  return Buffer.concat([bytes.subarray(0, start), added, bytes.subarray(endsHere ? bytes.length : start + length)]);
}

const PGN = `[White "Ann"]\n[Black "Bob"]\n[Date "2024.01.02"]\n[UTCTime "10:00:00"]\n[WhiteElo "1500"]\n[TimeControl "300+2"]

1. e4 e5 2. Nf3 { [%eval 0.2] } Nc6 3. Bc4 Bc5 4. h4?? $4 { Blunder. O-O was best. } (4. O-O Nf6) 4... d6 1-0\n`;
const LICHESS = JSON.stringify({
  createdAt: 1704189600000,
  players: { white: { user: { name: "Ann" }, rating: 1500 }, black: { user: { name: "Bob" } } },
  clock: { initial: 300, increment: 2 },
  moves: "e4 e5 Nf3",
  analysis: [{}, {}, { best: "d2d4" }],
});
const FEN = "r3k2r/pP3ppp/8/3pP3/8/8/5PPP/R3K2R w KQkq d6 0 12";
const ANSWERS = `student,question,answer,key,skill,time\na,q1,A,B,Sums,2024-01-02 10:00\n"b, c",q1,B,B,Sums,2024-01-03 11:30`;
const LOG = jsonLines(
  [1, 0, 1].map((correct, day) => ({ user_id: "a", item_id: day, correct, timestamp: 1.7e9 + day })),
);
const POSITION = `${START_FEN},f3`;
const RESULTS = { domain: "l2", n_students: 1, fidelity: { mean: 0.6, n_students: 1, per_student: { a: 0.6 } } };
const CONFIG = "base_model: a/b\nstage: 1\ndata_path: math/stage1_pooled.jsonl\noutput_dir: out\nlora: &a {rank: 8}\n";
const SWEEP =
  "name: A\ndata: { dataset: B }\nsettings: { pooledEpochs: 1 }\nseeds: [1, 2]\nsweep:\n  guidedShare: [0, 0.5]\n";
const GUIDANCE = "After 1. f3 e5 2. g4 Qh4#, your knight on g1 attacks the pawn on e5, and Nxe5 wins the queen.";
const EPISODE = { problem: { fen: START_FEN, ply: 0, lastMoves: [], rating: null, game: 0 }, wrongMove: "f2f3" };

const folder = temporaryFolder();
afterAll(() => rmSync(folder, { recursive: true }));

const [essay] = syntheticEssays({ students: 1, sentences: 3 });
const brat = asBrat(essay);
const tar = pack();
tar.entry({ name: "a.pgn" }, PGN);
tar.finalize();

type Parse = (bytes: Buffer, name: string) => unknown;
const plain = (bytes: Buffer, name: string): PlainFile => ({
  name,
  extension: name.replace(/^.*\./, "."),
  bytes: fileOf(name, bytes).open(),
});
const games: Parse = (bytes, name) => readGames([fileOf(name, bytes)]);
const essays: Parse = (bytes, name) => readEssays([fileOf(name, bytes)]);

const PARSERS: [name: string, good: string | Uint8Array, parse: Parse][] = [
  ["games.pgn", PGN, games],
  ["lichess.ndjson", LICHESS, games],
  ["games.pgn.gz", gzipSync(PGN), games],
  ["games.zip", zipSync({ "a.pgn": Buffer.from(PGN) }, { mtime: "2024-01-02" }), games],
  ["games.tar", (await buffer(tar)).subarray(0, 1024), games],
  ["FEN", FEN, (bytes) => parseFen(String(bytes))],
  ["a user's FEN", FEN, (bytes) => legalMoves(parseLegalFen(String(bytes)))],
  ["SAN", "12. exd6 O-O 13. bxa8=Q (13. O-O-O) Rxa8 {a note} 14. e1g1", (bytes) => readSetUp(String(bytes), FEN)],
  ["unknown.csv", ANSWERS, (bytes, name) => identify([fileOf(name, bytes)])],
  ["answers.csv", ANSWERS, (bytes, name) => readAnswers([fileOf(name, bytes)])],
  ["log.jsonl", LOG, (bytes, name) => readLog([fileOf(name, bytes)])],
  [
    "responses.csv",
    `condition,fen,wrong_move,mode,guidance\na,${POSITION},socratic,Look again.`,
    (bytes, name) => readResponses(name, fileOf(name, bytes).open()),
  ],
  [
    "ratings.csv",
    `rater,condition,fen,wrong_move,accuracy,guidance,personalization\nr,a,${POSITION},1,3,4`,
    (bytes, name) => readRatings(name, fileOf(name, bytes).open(), DEFAULT_RUBRIC),
  ],
  ["essay.m2", asM2(essay), essays],
  ["essay.ann", brat.ann, (bytes, name) => readEssays([fileOf(name, bytes), fileOf("essay.txt", brat.txt)])],
  ["efcamdat.xml", asEfcamdat([essay]), essays],
  ["essays.jsonl", asJsonLines([essay]), essays],
  ...DOMAINS.map((domain): (typeof PARSERS)[number] => [
    `${domain}-records.jsonl`,
    jsonLines(
      Object.values(inventFolder(domain))
        .flatMap((rows) => rows.slice(-1))
        .slice(0, 3),
    ),
    (bytes, name) => RecordFile.read(plain(bytes, name), { root: "", part: "stage2", student: "a" }, domain, true),
  ]),
  ["results.json", JSON.stringify(RESULTS), (bytes, name) => readResults(plain(bytes, name))],
  ["config.yaml", CONFIG, (bytes, name) => readTrainingConfig(plain(bytes, name))],
  ["experiment.yaml", SWEEP, (bytes, name) => new ExperimentFile(String(bytes), name, [])],
  [
    "adapter.safetensors",
    loraWeights(),
    (bytes, name) => {
      writeFileSync(join(folder, name), bytes);
      return readTensorLayout(join(folder, name), name);
    },
  ],
  ["prior.onnx", tinyPrior(1), async (bytes) => (await LeelaNetwork.open(bytes)).close()],
  ["MLflow's filter", "metrics.loss < 1e-3 AND params.`a b` LIKE '%c'", (bytes) => parseFilter(String(bytes))],
  ["MLflow's order", 'metrics."a b" DESC', (bytes) => parseOrdering(String(bytes))],
  ["the runs filter", "NOT (seed >= 1.5 OR name = 'a') AND tags != \"b\"", (bytes) => parseCondition(String(bytes))],
  ["claims", GUIDANCE, (bytes) => checkClaims(String(bytes), EPISODE)],
];

it.each(PARSERS)("reads or refuses a damaged %s", async (name, good, parse) => {
  await parse(Buffer.from(good), name);
  const property = fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 3 }), async (changes) => {
    try {
      await parse(changes.reduce(damage, Buffer.from(good)), name);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
  await expect(fc.assert(property, { seed: 1, numRuns: RUNS, endOnFailure: true })).resolves.toBeUndefined();
});
