/** A large synthetic lab. One of each thing is made through the API, and SQL makes the rest in its likeness. */
import type { EntityManager } from "typeorm";
import { summarize } from "../../../core/comparison/run-summary.ts";
import { PART_NAMES } from "../../../core/fidelity-parts.ts";
import { RUN_MEANS } from "../../../server/run-table/run-means.ts";
import type { Api } from "../../support/api.ts";
import { createTestRecipes, importText, launchUntrained, settled, smallPgn } from "../../support/experiments.ts";
import type { TestLab } from "../../support/lab.ts";
import { Mlflow } from "../../support/mlflow.ts";
import { moveStudy, openStudy } from "../../support/studies.ts";
import { fillWhileStopped } from "../stopped-lab.ts";
import { type Trained, trainSmallThings } from "./trained-things.ts";

export const RATERS = 50;
const RUNS_PER_EXPERIMENT = 6;
const EXPERIMENTS_PER_SWEEP = 20;
const STUDENTS_PER_DATASET = 30;
const HISTORY_POINTS = 100_000;

export interface Size {
  /** As many evaluation runs, and tracked runs again. */
  runs: number;
  students: number;
  /** Those of the largest dataset, on which ten simulators are compared. */
  compared: number;
  points: number;
  ratings: number;
}

export const sizeOf = (runs: number): Size => ({
  runs,
  students: Math.round(runs / 3),
  compared: Math.round(runs / 30),
  points: Math.ceil(runs / 300) * HISTORY_POINTS,
  ratings: Math.ceil(runs / 45) * 3 * RATERS,
});

export const positionsOf = ({ ratings }: Size): number => ratings / (3 * RATERS);

/** Of each kind the largest, but for `realDataset`, which has three students and can be trained on. */
export type Ids = Record<
  "experiment" | "dataset" | "student" | "job" | "adapter" | "sweep" | "study" | "trackedRun" | "realDataset",
  string
> &
  Record<"runs" | "trackedRuns", string[]> &
  Trained;

const SCORES = {
  fidelity: 0.5,
  responsiveness: 0.5,
  answerStated: 0.5,
  answerWithheld: 0.5,
  noGuidance: 0.5,
  shuffledGuidance: 0.5,
};
const BREAKDOWN = PART_NAMES.map((part) => ({ part, records: 100, fidelity: 0.5 }));
const MODES = ["socratic", "direct", "hint", "rule"].map((mode) => ({ mode, records: 100, responsiveness: 0.5 }));
const COUNTS = { singleTurnRecords: 400, guidedRecords: 400, missingAnswers: 0 };
const SUMMARY = summarize([{ ...SCORES, ...COUNTS, breakdown: BREAKDOWN, modes: MODES }]);
const ESTIMATE = "jsonb_build_object('mean', random(), 'low', random(), 'high', random(), 'n', 30)";
const json = (value: unknown): string => `'${JSON.stringify(value)}'::jsonb`;

/** Dataset 0 is the large one, and has experiment 0. The other experiments crowd on ten datasets, half of them in sweeps. */
function experimentsSql({ runs, students, compared }: Size): string[] {
  const experiments = Math.ceil(runs / RUNS_PER_EXPERIMENT);
  const idOf = (kind: string, number: string): string => `md5('${kind}' || ${number})::uuid`;
  const group = `((n - 1) / ${EXPERIMENTS_PER_SWEEP})`;
  const [experiment0, sweep0] = [idOf("experiment", "0"), idOf("sweep", "0")];
  return [
    `INSERT INTO datasets (id, name, domain, provenance, "sourceKind", "uploadIds", options, "contentHash", "testHash", report, pool, "studentCount")
     SELECT ${idOf("dataset", "n")}, 'Synthetic cohort ' || n, domain, 'SYNTHETIC', "sourceKind", "uploadIds", options, md5(n::text), md5(n::text), report, pool,
       CASE n WHEN 0 THEN ${compared} ELSE ${STUDENTS_PER_DATASET} END
     FROM datasets, generate_series(0, greatest(10, ${Math.ceil((students - compared) / STUDENTS_PER_DATASET)})) n`,
    `INSERT INTO jobs (kind, name, "datasetId", "dependencyIds", status)
     SELECT 'IMPORT', 'Import', id, '{}', 'SUCCEEDED' FROM datasets WHERE id NOT IN (SELECT "datasetId" FROM jobs)`,
    `INSERT INTO students ("datasetId", pseudonym, "outsideName", rating, train, test)
     SELECT dataset.id, 'S' || n, 'synthetic ' || dataset.serial || ' ' || n, 1000 + random() * 1000, train, test
     FROM (SELECT * FROM students LIMIT 1) model, datasets dataset, generate_series(1, "studentCount") n
     WHERE dataset.id <> model."datasetId"`,
    `INSERT INTO sweeps (id, name, question, "datasetId", axes, seeds)
     SELECT ${idOf("sweep", "n")}, 'Synthetic sweep ' || n, '', ${idOf("dataset", "(1 + n / 2 % 10)")},
       ${json([{ setting: "setting0", values: [0, 1, 2, 3], reference: 0 }])}, '{0,1,2,3,4}'
     FROM generate_series(0, ${experiments} / ${EXPERIMENTS_PER_SWEEP}, 2) n`,
    `INSERT INTO experiments (id, name, question, "datasetId", "sweepId", "recipeName", settings, protocol, seed)
     SELECT ${idOf("experiment", "n")}, 'Synthetic experiment ' || n, 'What does setting ' || n % 20 || ' do?',
       ${idOf("dataset", `CASE n WHEN 0 THEN 0 ELSE 1 + ${group} / 2 % 10 END`)},
       CASE WHEN n > 0 AND ${group} % 2 = 0 THEN ${idOf("sweep", group)} END, 'compact',
       (SELECT jsonb_object_agg('setting' || k, CASE k WHEN 0 THEN n % 4 ELSE n * k % 17 END) FROM generate_series(0, 19) k), protocol, n % 5
     FROM experiments, generate_series(0, ${experiments}) n`,
    `INSERT INTO simulators ("experimentId", name, description, family)
     SELECT id, CASE n WHEN 1 THEN 'studentsim' ELSE 'baseline ' || n END, 'Synthetic', 'COMPACT'
     FROM experiments, generate_series(1, CASE id WHEN ${experiment0} THEN 10 ELSE ${RUNS_PER_EXPERIMENT} END) n WHERE settings IS NOT NULL`,
    `INSERT INTO jobs (id, kind, name, "datasetId", "experimentId", "dependencyIds", status, progress)
     SELECT part.id, kind, part.name, "datasetId", "experimentId", '{}', CASE WHEN experiment.serial % 50 = 40 AND kind = 'EVALUATE' THEN 'FAILED' ELSE 'SUCCEEDED' END, 1
     FROM experiments experiment JOIN (
       SELECT id, 'TRAIN_POOLED' AS kind, 'Train pooled' AS name, id AS "experimentId" FROM experiments WHERE settings IS NOT NULL
       UNION ALL SELECT id, 'EVALUATE', 'Evaluate ' || name, "experimentId" FROM simulators
     ) part ON experiment.id = "experimentId" ORDER BY experiment.serial`,
    `INSERT INTO evaluation_runs (name, "experimentId", "simulatorId", "jobId", provenance, protocol, seed, metrics)
     SELECT simulator.name, "experimentId", simulator.id, simulator.id, 'SYNTHETIC', protocol, seed,
       ${json(SUMMARY)} || jsonb_build_object(${Object.keys(RUN_MEANS).map((metric) => `'${metric}', ${ESTIMATE}`)})
     FROM simulators simulator JOIN experiments experiment ON experiment.id = "experimentId" ORDER BY simulator.serial`,
    `INSERT INTO labels (id, "runId", tags, "archivedAt")
     SELECT id, id, '{paper}', CASE WHEN serial % 20 = 0 THEN now() END FROM evaluation_runs WHERE serial % 10 = 0`,
    `INSERT INTO adapters (name, kind, "experimentId", "jobId", "studentId", weights, parameters, records, steps, loss)
     SELECT name, kind, "experimentId", "experimentId", "studentId", (SELECT pool -> 'file' FROM datasets LIMIT 1), 1000, 2000, 100, random() FROM (
       SELECT 'pooled' AS name, 'POOLED' AS kind, id AS "experimentId", NULL AS "studentId" FROM experiments WHERE settings IS NOT NULL
       UNION ALL SELECT pseudonym, 'STUDENT', ${experiment0}, id FROM students WHERE "datasetId" = ${idOf("dataset", "0")}
     ) adapter`,
    `INSERT INTO student_results ("runId", "studentId", "singleTurnRecords", "guidedRecords", breakdown, modes, ${Object.keys(SCORES).map((name) => `"${name}"`)})
     SELECT run.id, student.id, 400, 400, ${json(BREAKDOWN)}, ${json(MODES)}, ${Object.keys(SCORES).map(() => "random()")}
     FROM experiments experiment JOIN evaluation_runs run ON "experimentId" = experiment.id JOIN students student USING ("datasetId")
     WHERE experiment.id = ${experiment0} OR "sweepId" = ${sweep0} ORDER BY run.serial, student.serial`,
  ];
}

const trackingSql = ({ runs, points }: Size): string[] => [
  `INSERT INTO tracked_runs ("experimentId", name, "loggedBy", "reportedStatus", "startTime", "latestPoints", "paramValues", "tagValues")
   SELECT "experimentId", 'synthetic run ' || n, "loggedBy", CASE n % 50 WHEN 0 THEN 'FAILED' ELSE 'FINISHED' END, "startTime" + n,
     "latestPoints" || jsonb_build_object('m0', ARRAY[0, 0, random()], 'm1', ARRAY[0, 0, random()]), "paramValues", "tagValues"
   FROM tracked_runs, generate_series(2, ${runs}) n`,
  `INSERT INTO tracked_chunks ("runId", metric, count, "firstStep", "lastStep", outline, points)
   SELECT run.id, metric, count, "firstStep", "lastStep", outline, points
   FROM tracked_chunks, (SELECT id FROM tracked_runs ORDER BY serial OFFSET 1 LIMIT ${points / HISTORY_POINTS - 1}) run`,
];

const ratingsSql = (study: string): string[] => [
  `INSERT INTO annotators ("studyId", number, label, "isImported") SELECT '${study}', n, 'Synthetic ' || n, true FROM generate_series(1, ${RATERS}) n`,
  `INSERT INTO assignments ("studyId", "itemId", "annotatorId", number, status, seconds, answers)
   SELECT "studyId", item.id, annotator.id, row_number() OVER (PARTITION BY annotator.id), 'RATED', 60 * random(),
     jsonb_build_object('misleadingSentences', '[]'::jsonb, 'comment', CASE WHEN random() < 0.05 THEN 'Synthetic remark ' || item.number ELSE '' END,
       'scores', jsonb_build_object('accuracy', random(0, 1), 'guidance', random(1, 5), 'personalization', random(1, 5)))
   FROM annotators annotator JOIN study_items item USING ("studyId") WHERE "conditionId" IS NOT NULL`,
];

async function logLongRun(lead: Api): Promise<void> {
  const mlflow = new Mlflow(lead);
  const run_id = await mlflow.createRun({ run_name: "synthetic run 1" });
  const point = (key: string, step: number): object => ({ key, step, timestamp: step, value: Math.sin(step) });
  for (let start = 0; start < HISTORY_POINTS; start += 10_000) {
    const metrics = Array.from({ length: 10_000 }, (_, at) => point("loss", start + at));
    await mlflow.call("runs/log-batch", { run_id, metrics });
  }
  const metrics = Array.from({ length: 19 }, (_, at) => point(`m${at}`, at));
  const params = Array.from({ length: 10 }, (_, at) => ({ key: `p${at}`, value: String(at) }));
  await mlflow.call("runs/log-batch", { run_id, metrics, params });
}

async function findIds(db: EntityManager): Promise<Omit<Ids, "study" | "realDataset" | keyof Trained>> {
  const [ids] = await db.query(`
    SELECT id AS experiment, id AS job, "datasetId" AS dataset, md5('sweep0')::uuid AS sweep,
      (SELECT id FROM students WHERE "datasetId" = large."datasetId" LIMIT 1) AS student,
      (SELECT id FROM adapters WHERE "experimentId" = large.id LIMIT 1) AS adapter,
      ARRAY(SELECT id FROM evaluation_runs WHERE "experimentId" = large.id) AS runs,
      ARRAY(SELECT id FROM tracked_runs ORDER BY serial LIMIT 10) AS "trackedRuns"
    FROM experiments large WHERE id = md5('experiment0')::uuid`);
  return { ...ids, trackedRun: ids.trackedRuns[0] };
}

export async function fillLab(lab: TestLab, size: Size): Promise<Ids> {
  const { lead } = lab;
  await createTestRecipes(lead);
  const realDataset = await importText(lead, "synthetic.pgn", smallPgn(), {
    studentCount: 3,
    testRecords: 30,
    synthetic: true,
  });
  const imported = settled(lead, await launchUntrained(lead, realDataset));
  await logLongRun(lead);
  const study = await openStudy(lead, positionsOf(size), { name: "Synthetic study" });
  await moveStudy(lead, "close", study);
  await imported;
  const filled = await fillWhileStopped(lab, async (db) => {
    await db.query("SELECT setseed(0.5)");
    for (const statement of [...experimentsSql(size), ...trackingSql(size), ...ratingsSql(study)])
      await db.query(statement);
    return { ...(await findIds(db)), study, realDataset };
  });
  return { ...filled, ...(await trainSmallThings(lab.lead, realDataset)) };
}
