/** The import job: files of games in, a pool and each student's train and test records out. */
import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import type { ChessRecord } from "../../../core/domains/chess/problem.ts";
import { InputError } from "../../../core/input-error.ts";
import type { ImportInput, ImportResult } from "../../../core/jobs/import.ts";
import { Random } from "../../../core/random.ts";
import { syntheticPgn } from "../../../seeds/demo-cohort.ts";
import type { JobContext } from "../job-context.ts";
import { writeJsonLines } from "../json-lines.ts";
import { chooseCohort } from "./cohort.ts";
import type { Collection } from "./collection.ts";
import { addEngineMistakes } from "./engine-mistakes.ts";
import { guidanceNotes, splitNotes } from "./notes.ts";
import { choosePool } from "./pool.ts";
import { readGames } from "./read-games.ts";
import { RecordSet } from "./record-set.ts";
import { findEngine } from "./uci-engine.ts";

type WrittenSet = ImportResult["pool"];

/** Where each phase ends on the job's progress bar. */
const [READ_END, ENGINE_END] = [0.2, 0.8];
const PROGRESS_INTERVAL_MS = 250;

export async function importDataset(input: ImportInput, context: JobContext): Promise<ImportResult> {
  const { source, options } = input;
  const collection = await readSource(input, context);
  const { reading } = collection;
  context.log(`Read ${reading.read} games by ${reading.students} players`);

  await context.progress(READ_END, "Choosing students");
  const cohort = chooseCohort(collection.players, options);
  await context.progress(READ_END, "Choosing the pool");
  const random = new Random(options.seed, "guidance");
  const pool = new RecordSet("pool", choosePool(collection, cohort.students, options.seed), random);
  if (pool.singleTurn === 0) {
    throw new InputError(
      "No moves are left for the pool, which takes other people's moves from outside the test games. " +
        "Choose fewer students, or add games by other players",
    );
  }
  const students = cohort.students.map(({ player, rating, train, test }) => ({
    name: player.name,
    rating,
    train: new RecordSet("train", [train], random),
    test: new RecordSet("test", [test], random),
  }));
  const sets = [pool, ...students.flatMap(({ train, test }) => [train, test])];
  context.log(`Chose ${students.length} students and a pool of ${pool.singleTurn} moves`);

  const guidanceSources = sets.some(({ mistakes }) => mistakes.length > 0) ? ["annotations"] : [];
  const enginePath = source.kind === "files" ? findEngine() : undefined;
  const engineWork = enginePath
    ? await addEngineMistakes(enginePath, sets, options.seed, (fraction) =>
        context.progress(READ_END + fraction * (ENGINE_END - READ_END), "Finding mistakes"),
      )
    : undefined;
  if (engineWork?.mistakes) {
    guidanceSources.push(engineWork.engineName);
    context.log(`${engineWork.engineName} found ${engineWork.mistakes} mistakes`);
  }

  const writer = new SetWriter(context, sets);
  const writtenPool = await writer.write(pool);
  const writtenStudents: ImportResult["students"] = [];
  for (const { train, test, ...student } of students) {
    writtenStudents.push({ ...student, train: await writer.write(train), test: await writer.write(test) });
  }
  const notes = [...splitNotes(cohort, pool, options), ...guidanceNotes(sets, engineWork)];
  return {
    contentHash: writer.contentHash(),
    report: { ...reading, trainRecords: cohort.trainRecords, testRecords: cohort.testRecords, guidanceSources, notes },
    pool: writtenPool,
    students: writtenStudents,
  };
}

function readSource({ source, options }: ImportInput, context: JobContext): Promise<Collection> {
  if (source.kind === "synthetic") {
    const pgn = Buffer.from(syntheticPgn({ seed: options.seed }));
    return readGames([{ name: "synthetic.pgn", open: () => Readable.from(pgn) }]);
  }
  const totalBytes = source.files.reduce((sum, { file }) => sum + file.bytes, 0);
  let bytesRead = 0;
  async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      bytesRead += chunk.length;
      yield chunk;
    }
  }
  return readGames(
    source.files.map(({ name, file }) => ({
      name,
      open: () => Readable.from(counted(context.read(file)), { objectMode: false }),
    })),
    () => context.progress((READ_END * bytesRead) / Math.max(1, totalBytes), "Reading games"),
  );
}

/** Writes record files, and hashes their text in the order written. */
class SetWriter {
  private readonly hash = createHash("sha256");
  private readonly total: number;
  private written = 0;

  constructor(
    private readonly context: JobContext,
    sets: RecordSet[],
  ) {
    this.total = sets.reduce((sum, { singleTurn, guided }) => sum + singleTurn + guided, 0);
  }

  async write(set: RecordSet): Promise<WrittenSet> {
    const writing = writeJsonLines(this.context, this.counted(set.records()));
    while (!(await Promise.race([writing, setTimeout(PROGRESS_INTERVAL_MS)]))) await this.reportProgress();
    const { file, textHash } = await writing;
    this.hash.update(textHash);
    await this.reportProgress();
    return { file, singleTurn: set.singleTurn, guided: set.guided };
  }

  contentHash(): string {
    return this.hash.digest("hex");
  }

  private *counted(records: Iterable<ChessRecord>): Generator<ChessRecord> {
    for (const record of records) {
      this.written++;
      yield record;
    }
  }

  private reportProgress(): Promise<void> {
    return this.context.progress(ENGINE_END + ((1 - ENGINE_END) * this.written) / this.total, "Writing records");
  }
}
