/** All that is held about one person, as the files of an archive with an index. */
import { In } from "typeorm";
import { mayBeInPool, ownerTest } from "../../core/erasure/roster.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { LearnerRecord } from "../../core/records.ts";
import type { AnswerLog } from "../../core/tracing/answer-log.ts";
import type { ArchiveEntry } from "../../formats/write-archive.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { readJsonLines, streamJsonLines } from "../files/json-lines.ts";
import { type Belongings, belongingsIn, pseudonymsIn } from "./belongings.ts";
import type { Place, Store } from "./places.ts";

type Described = ArchiveEntry & { holds: string };
type AnyRecord = LearnerRecord<unknown>;

const PREFACE = `What this StudentSim Lab holds about one person. There is a folder for each dataset.
Files that end in .jsonl have one JSON object on each line.

Not included, because they are about other people too: the uploaded files that these records were read from, models
that learned from many people, and the logs of jobs.`;

const asLines = (rows: unknown[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

const rowsEntry = (path: string, holds: string, rows: unknown[]): Described[] =>
  rows.length > 0 ? [{ path, holds, text: () => [asLines(rows)] }] : [];

function storedEntry({ files }: Store, path: string, holds: string, file: FileRef): Described {
  async function* text(): AsyncGenerator<string> {
    for await (const rows of streamJsonLines(files, file)) yield asLines(rows);
  }
  return { path, holds, text };
}

async function poolRecordsOf({ files }: Store, { dataset: { pool }, students, entries }: Place): Promise<AnyRecord[]> {
  if (!pool || !mayBeInPool(entries)) return [];
  const train = await Promise.all(students.map(({ train }) => readJsonLines<AnyRecord>(files, train.file)));
  const isTheirs = ownerTest(entries, train.flat());
  const batches: AnyRecord[][] = [];
  for await (const records of streamJsonLines<AnyRecord>(files, pool.file)) batches.push(records.filter(isTheirs));
  return batches.flat();
}

const answersIn = ({ items, skills, students }: AnswerLog): object[] =>
  students.flatMap(({ item, skill, correct, days }) =>
    Array.from(item, (id, at) => ({
      item: items[id],
      skill: skills[skill[at]],
      correct: correct[at] === 1,
      day: days[at],
    })),
  );

async function resultEntries(store: Store, { results, tutorResults }: Belongings): Promise<Described[]> {
  const runs = await store.db.findBy(EvaluationRun, { id: In(results.map(({ runId }) => runId)) });
  const simulatorOf = (runId: string): string | undefined => runs.find(({ id }) => id === runId)?.name;
  const scores = results.map(({ predictions: _, serial: __, ...result }) => ({
    simulator: simulatorOf(result.runId),
    ...result,
  }));
  return [
    ...rowsEntry("scores.jsonl", "How closely each simulator matched them.", scores),
    ...results.flatMap(({ id, runId, predictions }) =>
      predictions
        ? storedEntry(
            store,
            `predictions/${id}.jsonl`,
            `What ${simulatorOf(runId)} answered in their place.`,
            predictions,
          )
        : [],
    ),
    ...tutorResults.map(({ id, rollouts }) =>
      storedEntry(store, `guidance/${id}.jsonl`, "What a trained tutor wrote about their mistakes.", rollouts),
    ),
  ];
}

async function entriesOf(store: Store, place: Place): Promise<Described[]> {
  const { dataset, students, logged } = place;
  const own = await belongingsIn(store, place);
  const profile = {
    domain: dataset.domain,
    provenance: dataset.provenance,
    importedAt: dataset.createdAt,
    names: [...students.map(({ outsideName }) => outsideName), ...logged.map(({ name }) => name)],
    pseudonyms: pseudonymsIn(place),
    ratings: students.flatMap(({ rating }) => rating ?? []),
  };
  const positions = own.positions.map(({ fen, wrongMove, betterMove }) => ({ fen, wrongMove, betterMove }));
  return [
    { path: "profile.json", holds: "Who they are in this dataset.", text: () => [JSON.stringify(profile, null, 2)] },
    ...students.flatMap(({ pseudonym, train, test }) => [
      storedEntry(store, `${pseudonym}-train.jsonl`, "Their records that simulators learn from.", train.file),
      storedEntry(store, `${pseudonym}-test.jsonl`, "Their records that simulators are tested on.", test.file),
    ]),
    ...rowsEntry(
      "pool.jsonl",
      "Their records among those that pooled models learn from.",
      await poolRecordsOf(store, place),
    ),
    ...rowsEntry(
      "answers.jsonl",
      "Their right and wrong answers, by days since the first.",
      own.log ? answersIn(own.log) : [],
    ),
    ...(await resultEntries(store, own)),
    ...rowsEntry("study-positions.jsonl", "Their mistakes that are shown to raters.", positions),
    ...own.adapters.map(({ id, baseModel, weights }) => ({
      path: `adapters/${id}.${baseModel ? "tar" : "bin"}`,
      holds: `Weights that were trained to answer as they do, for ${baseModel ?? "the compact network"}.`,
      text: () => store.files.stream(weights),
    })),
  ];
}

export async function archiveOf(store: Store, places: Place[]): Promise<ArchiveEntry[]> {
  const sections = [PREFACE];
  const entries: ArchiveEntry[] = [];
  for (const [index, place] of places.entries()) {
    const own = (await entriesOf(store, place)).map((entry) => ({
      ...entry,
      path: `dataset-${index + 1}/${entry.path}`,
    }));
    sections.push([`Dataset ${index + 1}`, ...own.map(({ path, holds }) => `  ${path}\n    ${holds}`)].join("\n"));
    entries.push(...own);
  }
  return [{ path: "INDEX.txt", text: () => [`${sections.join("\n\n")}\n`] }, ...entries];
}
