/** Scores that the authors' commands worked out. There are no answers behind them, so nothing here can check them. */
import type { EntityManager } from "typeorm";
import { z } from "zod";
import { studentFinder } from "../../core/authors/student-finder.ts";
import { type ReportedScores, type RunSummary, summarize } from "../../core/comparison/run-summary.ts";
import { InputError } from "../../core/input-error.ts";
import type { Estimate } from "../../core/statistics/estimate.ts";
import { readLoneFile } from "../../formats/authors/files-in.ts";
import {
  RESULT_METRICS,
  type ResultMetric,
  type Results,
  readResults,
  type StudentFigure,
} from "../../formats/authors/results.ts";
import { insertAll } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { StudentResult } from "../evaluations/student-result.ts";
import { Experiment } from "../experiments/experiment.ts";
import { sourceFiles } from "../files/uploads.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { createSimulator } from "../simulators/simulator-service.ts";
import type { Student } from "../students/student.ts";
import { studentsOf } from "../students/student-service.ts";

type Matched = Map<Student, Partial<Record<ResultMetric, StudentFigure>>>;

const NOT_REPORTED = {
  answerStated: null,
  answerWithheld: null,
  noGuidance: null,
  shuffledGuidance: null,
  missingAnswers: 0,
};

export async function importResults(
  lab: Lab,
  experimentId: string,
  uploadId: string,
  chosenName?: string | null,
): Promise<EvaluationRun> {
  const experiment = found(await lab.db.findOneBy(Experiment, { id: experimentId }), "experiment");
  const [source] = await sourceFiles(lab, [uploadId]);
  const results = await readLoneFile(source, readResults);
  const { name } = validated(z.object({ name: nameSchema }), {
    name: chosenName ?? `${results.model ?? results.baseline ?? "studentsim"} (imported)`,
  });

  return JobGraph.change(lab, experiment.datasetId, ({ db }) =>
    storeResults(db, experiment, results, { fileName: source.name, name, warning: null }),
  );
}

/** Call it inside `JobGraph.change`. */
export async function storeResults(
  db: EntityManager,
  { id: experimentId, datasetId, seed }: Experiment,
  results: Results,
  { fileName, name, warning }: { fileName: string; name: string; warning: string | null },
): Promise<EvaluationRun> {
  const { domain, status } = await db.findOneByOrFail(Dataset, { id: datasetId });
  if (status !== "SUCCEEDED") throw new Refusal("CONFLICT", "The dataset's import has not succeeded.");
  if (results.domain !== domain)
    throw new InputError(`${fileName} holds ${results.domain} results, but the experiment is in ${domain}`);
  const students = await studentsOf(db, datasetId);
  const matched = matchStudents(fileName, results, students);
  const rows = [...matched].map(([student, figures]) => ({ studentId: student.id, ...scoresOf(figures) }));

  const description = [describe(results, matched, students.length), warning].filter(Boolean).join(" ");
  const simulator = await createSimulator(db, experimentId, {
    name,
    description,
    family: "EXTERNAL",
    inputs: null,
    spec: null,
  });
  const run = { name, experimentId, simulatorId: simulator.id, seed, warning, provenance: "IMPORTED" } as const;
  const scoring = { protocol: `authors-${results.command}-imported`, metrics: metricsOf(results, rows) };
  const { id: runId } = await db.save(db.create(EvaluationRun, { ...run, ...scoring }));
  await insertAll(
    db,
    StudentResult,
    rows.map((row) => ({ ...row, runId })),
  );
  return db.findOneByOrFail(EvaluationRun, { id: runId });
}

function matchStudents(fileName: string, results: Results, students: Student[]): Matched {
  const findStudent = studentFinder(students);
  const matched: Matched = new Map();
  for (const metric of RESULT_METRICS) {
    const place = `${fileName}: ${metric}.per_student`;
    for (const [name, figure] of results[metric]?.students ?? []) {
      const student = findStudent(name, place);
      if (matched.get(student)?.[metric])
        throw new InputError(`${place}: ${student.pseudonym} is there under two names`);
      matched.set(student, { ...matched.get(student), [metric]: figure });
    }
  }
  return matched;
}

function scoresOf({ fidelity, responsiveness }: Partial<Record<ResultMetric, StudentFigure>>): ReportedScores {
  return {
    ...NOT_REPORTED,
    fidelity: fidelity?.score ?? null,
    responsiveness: responsiveness?.score ?? null,
    singleTurnRecords: fidelity ? fidelity.records : 0,
    guidedRecords: responsiveness ? responsiveness.records : 0,
    modes: responsiveness?.modes ?? [],
  };
}

/** Worked out from the students' scores. A figure that comes without them is kept as it is, with no interval. */
function metricsOf({ fidelity, responsiveness }: Results, rows: ReportedScores[]): RunSummary {
  const summary = summarize(rows);
  const bare = (mean: number): Estimate => ({ mean, low: null, high: null, n: responsiveness?.students.size || 1 });
  const givenModes = Object.entries(responsiveness?.modes ?? {}).map(([mode, mean]) => ({
    mode,
    records: null,
    responsiveness: bare(mean),
  }));
  return {
    ...summary,
    fidelity: summary.fidelity ?? (fidelity ? bare(fidelity.mean) : null),
    responsiveness: summary.responsiveness ?? (responsiveness ? bare(responsiveness.mean) : null),
    answers: summary.answers || null,
    modes: summary.modes.length > 0 ? summary.modes : givenModes,
  };
}

function describe({ command, baseline, model }: Results, matched: Matched, studentCount: number): string {
  const subject = baseline ? ` for ${baseline}${model ? ` (${model})` : ""}` : "";
  const isOtherSize = (figure: StudentFigure | undefined, size: number): boolean => (figure?.records ?? size) !== size;
  const otherSizes = [...matched].filter(
    ([{ test }, { fidelity, responsiveness }]) =>
      isOtherSize(fidelity, test.singleTurn) || isOtherSize(responsiveness, test.guided),
  );
  return [
    `Scores imported from the StudentSim authors' \`${command}\`${subject}.`,
    matched.size === 0 && "The file gives one figure for each metric, so there is no interval.",
    matched.size > 0 && matched.size < studentCount && `They cover ${matched.size} of ${studentCount} students.`,
    otherSizes.length > 0 &&
      `Students whose scores rest on more or fewer records than this dataset has: ${otherSizes.length}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
