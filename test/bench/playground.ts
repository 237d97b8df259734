/** How long a compact simulator takes to answer through GraphQL, with 1,000 synthetic students' adapters on the server. */
import { setTimeout } from "node:timers/promises";
import { readSetUp } from "../../core/chess/set-up.ts";
import { syntheticPgn } from "../../seeds/demo-cohort.ts";
import type { Api, Json } from "../support/api.ts";
import { importText, jobsOf, readExperiment } from "../support/experiments.ts";
import { TestLab } from "../support/lab.ts";

const STUDENTS = 1000;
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
    studentCount: STUDENTS,
    trainRecords: 1,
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
    await setTimeout(1000);
  }
}

async function millisecondsOf(lead: Api, inputs: object[]): Promise<number[]> {
  const times: number[] = [];
  for (const input of inputs) {
    const start = performance.now();
    const [{ unavailable }] = (await lead.query(PLAY, { input })).playground.answers;
    times.push(performance.now() - start);
    if (unavailable) throw new Error(unavailable);
  }
  return times;
}

function summary(times: number[]): { median: number; "95th percentile": number } {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share: number): number => Number(sorted[Math.ceil(sorted.length * share) - 1].toFixed(1));
  return { median: at(0.5), "95th percentile": at(0.95) };
}

export async function benchmarkPlayground(): Promise<boolean> {
  const pgn = syntheticPgn({ students: STUDENTS, gamesPerStudent: 2, poolGames: 50 });
  const games = pgn.split(/(?=\[Event )/);
  const lab = await TestLab.start();
  try {
    const { lead } = lab;
    const id = await train(lead, pgn);
    const { dataset, simulators } = await readExperiment(
      lead,
      id,
      "dataset { students { id } } simulators { id name }",
    );
    const simulatorIds = [simulators.find(({ name }: Json) => name === "studentsim").id];
    const inputs = dataset.students.slice(0, WARM_UP + TIMED).map(({ id: studentId }: Json, index: number) => {
      const moves = readSetUp(games[index])
        .moves.slice(0, -1)
        .slice(0, index % 50);
      return { studentId, simulatorIds, moves: moves.join(" ") };
    });
    const [first] = await millisecondsOf(lead, inputs.slice(0, WARM_UP));
    const timed: object[] = inputs.slice(WARM_UP);
    const guided = timed.map((input) => ({ ...input, guidance: "Bring your knight on g1 out." }));
    const results = {
      "adapter not yet in memory": summary(await millisecondsOf(lead, timed)),
      "adapter in memory": summary(await millisecondsOf(lead, timed)),
      "and again after guidance": summary(await millisecondsOf(lead, guided)),
    };
    console.table(results);
    console.log(`The very first answer, which opens the network, took ${Math.round(first)}.`);
    console.log(`Times are in milliseconds, with ${dataset.students.length} students. The target is ${TARGET_MS}.`);
    return Object.values(results).every((result) => result["95th percentile"] <= TARGET_MS);
  } finally {
    await lab.stop();
  }
}
