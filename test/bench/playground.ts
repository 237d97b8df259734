/** How long a compact simulator takes to answer through GraphQL, with 1,000 synthetic students' adapters on the server. */
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { EntityManager } from "typeorm";
import { readSetUp } from "../../core/chess/set-up.ts";
import { syntheticPgn } from "../../seeds/demo-cohort.ts";
import type { Api, Json } from "../support/api.ts";
import { importText, jobsOf, readExperiment } from "../support/experiments.ts";
import { TestLab } from "../support/lab.ts";
import { fillWhileStopped } from "./stopped-lab.ts";
import { millisecondsOfEach, percentile } from "./timing.ts";

const STUDENTS = 1000;
const TRAINED_STUDENTS = 2;
const HISTORY_MOVES = 2000;
const WARM_UP = 100;
const TIMED = 200;
const TARGET_MS = 20;

const LAUNCH = "mutation ($input: LaunchExperimentInput!) { launchExperiment(input: $input) { id } }";
const PLAY = `query ($input: PlaygroundInput!) { playground(input: $input) { answers {
  simulator { name } unavailable
  unaided { answer alternatives { answer probability } } revised { answer alternatives { answer probability } }
} } }`;

/** The network and the adapters have their full size. Only their training is cut short, and nothing is evaluated. */
async function train(lead: Api, pgn: string): Promise<string> {
  const datasetId = await importText(lead, "games.pgn", pgn, {
    studentCount: TRAINED_STUDENTS,
    trainRecords: HISTORY_MOVES,
    testRecords: 1,
    synthetic: true,
  });
  const input = { datasetId, recipe: "compact", settings: { pooledMaxExamples: 2000, adapterMaxExamples: 4 } };
  const { id } = (await lead.query(LAUNCH, { input })).launchExperiment;
  for (const job of Object.values(await jobsOf(lead, id))) {
    if (/^Evaluate|naive/.test(job.name)) await lead.query("mutation ($id: ID!) { cancelJob(id: $id) { id } }", job);
  }
  for (;;) {
    const jobs = await jobsOf(lead, id);
    const failed = Object.values(jobs).find(({ status }) => status === "FAILED");
    if (failed) throw new Error(`${failed.name} failed. ${failed.error}`);
    if (jobs["Train students"].status === "SUCCEEDED") return id;
    await setTimeout(250);
  }
}

/** Each copy has its own rows and its own file, so the server shares nothing between them. */
async function copyStudents(db: EntityManager, files: string): Promise<void> {
  const copies: { from: string; to: string }[] = await db.query(`
    WITH copy AS (
      SELECT gen_random_uuid() AS id, gen_random_uuid() AS "fileId", id AS "originalId", pseudonym || '-' || n AS name
      FROM students, generate_series(2, ${STUDENTS / TRAINED_STUDENTS}) n
    ), student AS (
      INSERT INTO students (id, "datasetId", pseudonym, "outsideName", rating, train, test)
      SELECT copy.id, "datasetId", name, name, rating, train, test FROM copy JOIN students ON students.id = "originalId"
    ), adapter AS (
      INSERT INTO adapters (name, kind, "experimentId", "jobId", "parentId", "studentId", weights, parameters)
      SELECT copy.name, kind, "experimentId", "jobId", "parentId", copy.id, weights || jsonb_build_object('id', "fileId"), parameters
      FROM copy JOIN adapters ON "studentId" = "originalId"
    )
    SELECT weights ->> 'id' AS from, "fileId" AS to FROM copy JOIN adapters ON "studentId" = "originalId"`);
  for (const { from, to } of copies) copyFileSync(join(files, from), join(files, to));
}

function timeAnswers(lead: Api, inputs: object[]): Promise<number[]> {
  return millisecondsOfEach(inputs.length, async (index) => {
    const [{ unavailable }] = (await lead.query(PLAY, { input: inputs[index] })).playground.answers;
    if (unavailable) throw new Error(unavailable);
  });
}

const summary = (times: number[]): Record<"median" | "95th percentile", number> => ({
  median: percentile(times, 50),
  "95th percentile": percentile(times, 95),
});

export async function benchmarkPlayground(): Promise<boolean> {
  const pgn = syntheticPgn({ students: TRAINED_STUDENTS, gamesPerStudent: 80, poolGames: 50 });
  const games = pgn.split(/(?=\[Event )/);
  const lab = await TestLab.start();
  try {
    const id = await train(lab.lead, pgn);
    await fillWhileStopped(lab, (db) => copyStudents(db, join(lab.dataDir, "files")));
    const { lead } = lab;
    const { dataset, simulators } = await readExperiment(
      lead,
      id,
      "dataset { students { id } } simulators { id name }",
    );
    const simulatorIds = [simulators.find(({ name }: Json) => name === "studentsim").id];
    const inputs = dataset.students.slice(0, WARM_UP + TIMED).map(({ id: studentId }: Json, index: number) => {
      const moves = readSetUp(games[index % games.length])
        .moves.slice(0, -1)
        .slice(0, index % 50);
      return { studentId, simulatorIds, moves: moves.join(" ") };
    });
    const [first] = await timeAnswers(lead, inputs.slice(0, WARM_UP));
    const timed: object[] = inputs.slice(WARM_UP);
    const guided = timed.map((input) => ({ ...input, guidance: "Bring your knight on g1 out." }));
    const results = {
      "adapter not yet in memory": summary(await timeAnswers(lead, timed)),
      "adapter in memory": summary(await timeAnswers(lead, timed)),
      "and again after guidance": summary(await timeAnswers(lead, guided)),
    };
    console.table(results);
    console.log(`The very first answer, which opens the network, took ${Math.round(first)}.`);
    console.log(`Times are in milliseconds, with ${dataset.students.length} students. The target is ${TARGET_MS}.`);
    return Object.values(results).every((result) => result["95th percentile"] <= TARGET_MS);
  } finally {
    await lab.stop();
  }
}
