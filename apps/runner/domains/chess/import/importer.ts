/** Files of games in, a pool and each student's train and test records out. */
import { Readable } from "node:stream";
import type { ChessProblem } from "../../../../../core/domains/chess/problem.ts";
import { InputError } from "../../../../../core/input-error.ts";
import type { DraftOptions } from "../../../../../core/jobs/import.ts";
import { Random } from "../../../../../core/random.ts";
import { sum } from "../../../../../core/statistics/descriptive.ts";
import type { SourceFile } from "../../../../../formats/source-file.ts";
import type { DatasetDraft } from "../../../datasets/draft.ts";
import type { JobContext } from "../../../job-context.ts";
import type { Importer } from "../../domain-work.ts";
import { findEngine } from "../uci-engine.ts";
import { chooseCohort } from "./cohort.ts";
import type { Collection } from "./collection.ts";
import { addEngineMistakes } from "./engine-mistakes.ts";
import { guidanceNotes, splitNotes } from "./notes.ts";
import { choosePool, poolNumbersOf } from "./pool.ts";
import { readGames } from "./read-games.ts";
import { RecordSet } from "./record-set.ts";

/** Where reading ends, and the engine's work begins, on the progress bar. */
const READ_END = 0.3;

export const chessImporter: Importer<ChessProblem> = {
  survey: async (files) => (await readGames(files)).reading,
  draft: (files, options, context) => draftChess(files, options, context, findEngine()),
};

export async function draftChess(
  files: SourceFile[],
  options: DraftOptions,
  context: JobContext,
  enginePath?: string,
): Promise<DatasetDraft<ChessProblem>> {
  const collection = await readWithProgress(files, context);
  for (const [key, { name }] of collection.players)
    if (options.admits?.(name) === false) collection.players.delete(key);
  const { reading } = collection;
  context.log(`Read ${reading.read} games by ${reading.students} players`);

  await context.progress(READ_END, "Choosing students");
  const cohort = chooseCohort(collection.players, options);
  await context.progress(READ_END, "Choosing the pool");
  const random = new Random(options.seed, "guidance");
  const histories = choosePool(collection, cohort.students, options.seed);
  const pool = new RecordSet("pool", histories, random);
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
  const engineWork = enginePath
    ? await addEngineMistakes(enginePath, sets, options.seed, (fraction) =>
        context.progress(READ_END + fraction * (1 - READ_END), "Finding mistakes"),
      )
    : undefined;
  if (engineWork?.mistakes) {
    guidanceSources.push(engineWork.engineName);
    context.log(`${engineWork.engineName} found ${engineWork.mistakes} mistakes`);
  }

  const notes = [...splitNotes(cohort, pool, options), ...guidanceNotes(sets, engineWork)];
  return {
    report: { ...reading, trainRecords: cohort.trainRecords, testRecords: cohort.testRecords, guidanceSources, notes },
    pool: pool.records(),
    poolNumbers: poolNumbersOf(collection, histories),
    students: students.map((student) => ({ ...student, train: student.train.records(), test: student.test.records() })),
    size: sum(sets.map(({ singleTurn, guided }) => singleTurn + guided)),
  };
}

function readWithProgress(files: SourceFile[], context: JobContext): Promise<Collection> {
  const totalBytes = Math.max(1, sum(files.map(({ bytes = 0 }) => bytes)));
  let bytesRead = 0;
  async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      bytesRead += chunk.length;
      yield chunk;
    }
  }
  return readGames(
    files.map((file) => ({ name: file.name, open: () => Readable.from(counted(file.open()), { objectMode: false }) })),
    () => context.progress(READ_END * Math.min(1, bytesRead / totalBytes), "Reading games"),
  );
}
