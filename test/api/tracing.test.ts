import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { splitFor } from "../../core/tracing/folds.ts";
import { chanceOf } from "../../core/tracing/insight.ts";
import { openTracer } from "../../runtime/open-tracer.ts";
import type { Api, Json } from "../support/api.ts";
import { importText } from "../support/experiments.ts";
import { forgetfulCsv } from "../support/forgetful-cohort.ts";
import { cli, TestLab } from "../support/lab.ts";

const CSV = forgetfulCsv({ seed: 1, students: 16, answers: 30 });
const ROWS = CSV.trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(","));
const LAUNCH = "mutation ($input: LaunchTracingInput!) { launchTracing(input: $input) { id } }";
const TINY = { folds: 2, epochs: 2, width: 8, heads: 2, window: 20 };

describe("knowledge tracing", () => {
  let lab: TestLab;
  let viewer: Api;
  /** What `trace --json` printed. */
  let report: Json;

  const trace = (...args: string[]): ReturnType<typeof cli> =>
    cli(["trace", join(lab.dataDir, "log.csv"), "--data-dir", lab.dataDir, ...args]);
  const read = async (id: string, fields: string, api = lab.lead): Promise<Json> =>
    (await api.query(`query ($id: ID!) { tracing(id: $id) { ${fields} } }`, { id })).tracing;
  const launch = async (input: object): Promise<string> => (await lab.lead.query(LAUNCH, { input })).launchTracing.id;
  const change = (verb: string, id: string): string => `mutation { ${verb}Tracing(id: "${id}") { status } }`;
  const about = (fields: string, model = "sakt-mi", id = report.tracingId): string =>
    `{ tracedStudent(tracingId: "${id}", student: "S01", model: "${model}") { ${fields} } }`;
  const storedFiles = (): string[] => readdirSync(join(lab.dataDir, "files")).sort();

  beforeAll(async () => {
    lab = await TestLab.start();
    viewer = await lab.as("VIEWER");
    writeFileSync(join(lab.dataDir, "log.csv"), CSV);
    const settings = Object.entries(TINY).flatMap(([name, value]) => [`--${name}`, String(value)]);
    const { stdout, stderr, code } = await trace(
      "--models",
      "item-mean,sakt-mi,sakt",
      "--synthetic",
      "--json",
      ...settings,
    );
    expect(code, stderr).toBe(0);
    report = JSON.parse(stdout);
  });
  afterAll(() => lab.stop());

  it("exports the same figures as a table", async () => {
    const csv = await (await viewer.fetch(`/exports/reports/tracing.csv?ids=${report.tracingId}`)).text();
    for (const { name, metrics } of report.systems) {
      const { mean, low, high, n, sd } = metrics.auc;
      expect(csv).toContain(`"${name}",${[mean, low, high, n, sd]},`);
    }
  });

  it("prints each model's mean and SD over the folds, labelled, with the paper's figures apart", () => {
    expect(report.systems.map(({ name }: Json) => name)).toEqual(["item-mean", "sakt-mi", "sakt"]);
    for (const { metrics, folds, answers, provenance } of report.systems) {
      // Thirty answers make two windows, and the first answer of each is not scored.
      expect({ answers, provenance }).toEqual({ answers: 16 * 28, provenance: "synthetic" });
      for (const metric of ["auc", "accuracy", "loss"]) {
        const [one, other] = folds.map((fold: Json) => fold[metric]);
        const { mean, sd, low, high, n } = metrics[metric];
        expect(mean).toBeCloseTo((one + other) / 2, 10);
        expect(sd).toBeCloseTo(Math.abs(one - other) / Math.SQRT2, 10);
        expect([low < mean, mean < high, n]).toEqual([true, true, 16]);
      }
    }
    expect(report.published.provenance).toBe("published");
  });

  it("sets the others against any reference, and sakt-mi against sakt", async () => {
    const pairs = (contrasts: Json[]): string[] =>
      contrasts.filter(({ metric }) => metric === "auc").map(({ system, baseline }) => `${system} - ${baseline}`);
    expect(pairs(report.contrasts)).toEqual(["item-mean - sakt-mi", "item-mean - sakt", "sakt-mi - sakt"]);
    const fields = "contrasts { metric system baseline difference { mean low high } }";
    const { comparison } = await read(report.tracingId, `comparison(reference: "sakt") { ${fields} }`, viewer);
    expect(pairs(comparison.contrasts)).toEqual(["sakt - item-mean", "sakt - sakt-mi"]);

    const meanOf = (model: string, metric: string): number =>
      report.systems.find(({ name }: Json) => name === model).metrics[metric].mean;
    for (const { system, baseline, metric, difference } of [...report.contrasts, ...comparison.contrasts]) {
      expect(difference.mean).toBeCloseTo(meanOf(system, metric) - meanOf(baseline, metric), 10);
      expect(difference.low).toBeLessThanOrEqual(difference.high);
    }
  });

  it("answers about a student as the downloaded model of the fold that held them out does", async () => {
    const asked = 'outsideName fold now: chance(item: "q3") later: chance(item: "q3", delayDays: 30)';
    const { outsideName, fold, now, later } = (await lab.lead.query(about(asked))).tracedStudent;
    expect(splitFor(16, fold - 1, report.settings).test).toContain(0);
    const { onnxPath } = report.systems[1].folds[fold - 1];
    const tracer = await openTracer(new Uint8Array(await (await lab.lead.fetch(onnxPath)).arrayBuffer()));
    const { items, skills } = tracer.blueprint;
    const rows = ROWS.filter(([student]) => student === outsideName);
    const history = {
      item: Int32Array.from(rows, (row) => items.indexOf(row[1])),
      skill: Int32Array.from(rows, (row) => skills.indexOf(row[2])),
      days: Float64Array.from(rows, (row) => (Number(row[3]) - Number(rows[0][3])) / 86_400),
      correct: Uint8Array.from(rows, (row) => Number(row[4])),
    };
    const question = { item: items.indexOf("q3"), skill: skills.indexOf("skill 3") };
    expect(now).toBeCloseTo(await chanceOf(tracer, history, question, 0), 6);
    expect(later).toBeCloseTo(await chanceOf(tracer, history, question, 30), 6);
    expect(later).not.toBe(now);
    await tracer.close();
  });

  it("maps a window's decay and attention, and follows mastery by skill", async () => {
    const maps = "attention(window: 2) { answers { number day } decay original reconstructed }";
    const fields = `windowCount ${maps} mastery { points { number } answers { number } }`;
    const { windowCount, attention, mastery } = (await viewer.query(about(fields))).tracedStudent;
    const { answers, decay, original, reconstructed } = attention;
    expect([windowCount, answers[0].number, answers.length, decay.length]).toEqual([2, 21, 10, 9]);
    expect(decay[8][2]).toBeCloseTo(1 / (1 + Math.sqrt(answers[9].day - answers[2].day)), 4);
    for (const row of [...original, ...reconstructed]) {
      expect(row.reduce((total: number, weight: number) => total + weight)).toBeCloseTo(1, 4);
    }
    expect(mastery.flatMap((skill: Json) => skill.answers)).toHaveLength(30);
    expect((await viewer.query(about(maps, "sakt"))).tracedStudent.attention).toMatchObject({ decay: null });
  });

  it("keeps outside names and models from viewers", async () => {
    const search = `{ tracedStudents(tracingId: "${report.tracingId}", search: "synthetic1") { outsideName } }`;
    expect((await lab.lead.query(search)).tracedStudents[0]).toEqual({ outsideName: "synthetic1" });
    expect((await viewer.query(search)).tracedStudents).toEqual([]);
    expect((await viewer.query(about("outsideName"))).tracedStudent).toEqual({ outsideName: null });
    expect((await read(report.tracingId, "runs { folds { onnxPath } }", viewer)).runs[0].folds[0].onnxPath).toBeNull();
    expect((await viewer.fetch(report.systems[0].folds[0].onnxPath)).status).toBe(403);
  });

  it("refuses what it cannot do, and says why", async () => {
    const refused = (input: object): Promise<Json> =>
      lab.lead.refusal(LAUNCH, { input: { datasetId: report.datasetId, ...input } });
    expect(await refused({ settings: { folds: 9 } })).toMatchObject({
      message: expect.stringContaining("18 students"),
    });
    expect(await refused({ settings: { heads: 5 } })).toMatchObject({ field: "heads" });
    expect(await refused({ models: ["dkt"] })).toMatchObject({ message: expect.stringContaining("sakt-mi") });
    expect(await viewer.refusal(about('chance(item: "q99")'))).toMatchObject({ code: "NOT_FOUND", field: "item" });
    expect(await viewer.refusal(about('chance(item: "q3", delayDays: -1)'))).toMatchObject({ field: "delayDays" });
    expect(await viewer.refusal(about("attention(window: 3) { decay }"))).toMatchObject({ field: "window" });
    expect(await viewer.refusal(about("fold", "logistic"))).toMatchObject({ code: "NOT_FOUND" });
    expect(await trace("--folds", "1")).toMatchObject({ code: 2, stderr: expect.stringContaining("--folds") });
  });

  it("is cancelled and retried, leaves sakt-mi out without times, and takes its files with it", async () => {
    const timeless = ["studentId,problemId,skill,correct", ...ROWS.map((row) => row.toSpliced(3, 1))].join("\n");
    const datasetId = await importText(lab.lead, "timeless.csv", timeless, { kind: "ANSWER_LOG" });
    const id = await launch({ datasetId, models: ["sakt-mi", "item-mean"], settings: { folds: 2, protocol: "paper" } });
    expect(await lab.lead.query(change("cancel", id))).toEqual({ cancelTracing: { status: "CANCELLED" } });
    const changes = viewer
      .socket()
      .iterate<Json>({ query: `subscription { jobChanged(tracingId: "${id}") { kind } }` });
    await lab.lead.query(change("retry", id));
    for await (const { data } of changes) if (data.jobChanged.kind === "TRACE") break;
    await expect.poll(() => read(id, "status progress")).toEqual({ status: "SUCCEEDED", progress: 1 });

    const { runs, comparison } = await read(id, "runs { status folds { onnxPath } } comparison { complete notes }");
    expect([comparison.complete, ...runs.map(({ status }: Json) => status)]).toEqual([true, "SKIPPED", "SUCCEEDED"]);
    const repeats = ROWS.length - new Set(ROWS.map(([student, item]) => `${student} ${item}`)).size;
    expect(comparison.notes.join(" ")).toMatch(new RegExp(`sakt-mi .* no time column.* ${repeats} of 480 .* flatters`));
    const delayed = about('chance(item: "q3", delayDays: 1)', "item-mean", id);
    expect(await viewer.refusal(delayed)).toMatchObject({ field: "delayDays" });

    const deleteLog = `mutation { deleteDataset(id: "${datasetId}") }`;
    expect(await lab.lead.refusal(deleteLog)).toMatchObject({ code: "CONFLICT" });
    const models = (): string[] => storedFiles().filter((file) => JSON.stringify(runs).includes(file));
    expect(models()).toHaveLength(2);
    await lab.lead.query(`mutation { deleteTracing(id: "${id}") }`);
    expect(models()).toEqual([]);
    const { jobs } = await lab.lead.query(`{ jobs(filter: { datasetId: "${datasetId}" }) { nodes { kind } } }`);
    expect(jobs.nodes).toEqual([{ kind: "IMPORT" }]);
    await lab.lead.query(deleteLog);
  });
});
