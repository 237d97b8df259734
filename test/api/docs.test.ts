import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { EXAMPLES } from "../../web/features/explorer/examples.ts";
import type { Api } from "../support/api.ts";
import { importText, readExperiment, smallPgn } from "../support/experiments.ts";
import { forgetfulCsv } from "../support/forgetful-cohort.ts";
import { TestLab, temporaryFolder } from "../support/lab.ts";
import { Mlflow } from "../support/mlflow.ts";
import { MockOpenAI } from "../support/mock-openai.ts";
import { moveStudy, openStudy, Rater } from "../support/studies.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

const PAGES = ["README.md", "CHANGELOG.md", ...readdirSync("docs").map((name) => join("docs", name))].filter((path) =>
  path.endsWith(".md"),
);
const markdown = new MarkdownIt();
const tokensOf = (page: string): ReturnType<typeof markdown.parse> => markdown.parse(readFileSync(page, "utf8"), {});

/** As GitHub makes them from headings. */
function anchorsOf(page: string): string[] {
  return tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ content }) => content.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, ""))
    .map((heading) => heading.replaceAll(" ", "-"));
}

function linksOf(page: string): { path: string; anchor?: string }[] {
  return tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .map((link) => String(link).split("#"))
    .filter(([file]) => !URL.canParse(file))
    .map(([file, anchor]) => ({ path: file ? join(dirname(page), file) : page, anchor }));
}

describe("the docs' links", () => {
  it.each(PAGES)("resolve in %s", (page) => {
    const broken = linksOf(page).filter(
      ({ path, anchor }) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor)),
    );
    expect(broken).toEqual([]);
  });

  it("reach every file in docs/ from another page", () => {
    const linked = PAGES.flatMap((page) => linksOf(page).flatMap(({ path }) => (path === page ? [] : path)));
    expect(readdirSync("docs").filter((name) => !linked.includes(join("docs", name)))).toEqual([]);
  });
});

async function tracedLog(lead: Api): Promise<{ logId: string; tracingId: string }> {
  const logId = await importText(lead, "log.csv", forgetfulCsv({ seed: 1, students: 16, answers: 30 }));
  const settings = { folds: 2, epochs: 1, width: 8, heads: 2, window: 20 };
  const launch = "mutation ($input: LaunchTracingInput!) { launchTracing(input: $input) { id } }";
  const { launchTracing } = await lead.query(launch, {
    input: { datasetId: logId, models: ["sakt-mi"], settings },
  });
  const status = `{ tracing(id: "${launchTracing.id}") { status } }`;
  const isDone = async (): Promise<boolean> => /SUCCEEDED|FAILED/.test((await lead.query(status)).tracing.status);
  await vi.waitUntil(isDone, { interval: 400, timeout: 200_000 });
  return { logId, tracingId: launchTracing.id };
}

async function closedStudy(lead: Api): Promise<string> {
  const id = await openStudy(lead, 2, { ratersPerItem: 1 });
  await (await Rater.invite(lead, id)).rateAll(() => 3, 2100);
  await moveStudy(lead, "close", id);
  return id;
}

async function trackedRun(lead: Api): Promise<string> {
  const mlflow = new Mlflow(lead);
  const id = await mlflow.createRun();
  await mlflow.call("runs/log-metric", { run_id: id, key: "loss", value: 0.5, timestamp: 1, step: 1 });
  return id;
}

describe("the GraphQL examples", () => {
  const folder = temporaryFolder();
  const examples = PAGES.flatMap((page) =>
    tokensOf(page)
      .filter(({ type, info }) => type === "fence" && info === "graphql")
      .map(({ content, map }) => ({ title: `${page}:${(map?.[0] ?? 0) + 1}`, query: content })),
  );
  const mutations = examples.filter(({ query }) => query.startsWith("mutation"));
  const queries = [...examples.filter((example) => !mutations.includes(example)), ...EXAMPLES];
  let endpoint: MockOpenAI;
  let lab: TestLab;
  let viewer: Api;
  /** An example takes those that it names. */
  let variables: Record<string, string>;

  beforeAll(async () => {
    endpoint = await MockOpenAI.start();
    const config = join(folder, "lab.yaml");
    writeFileSync(config, `endpoints: { gpt-4o: { kind: compatible, model: llama, baseUrl: "${endpoint.url}/v1" } }`);
    lab = await TestLab.start({ data: trainedData, args: ["--config", config, "--slots", "1"] });
    viewer = await lab.as("VIEWER");
    const { id, datasetId } = await trainedExperiment(lab.lead);
    const { dataset } = await readExperiment(lab.lead, id, "dataset { students { id } }");
    variables = {
      experimentId: id,
      datasetId,
      studentId: dataset.students[0].id,
      uploadId: await lab.lead.upload("games.pgn", smallPgn()),
      studyId: await closedStudy(lab.lead),
      trackedRunId: await trackedRun(lab.lead),
      ...(await tracedLog(lab.lead)),
    };
  });
  afterAll(async () => {
    await lab?.stop();
    endpoint?.stop();
    rmSync(folder, { recursive: true });
  });

  it("are found in the docs", () => {
    expect(examples.map(({ title }) => title)).toContainEqual(expect.stringContaining("docs/api.md"));
  });

  it.each(queries)("$title finds something", async ({ title, query }) => {
    const data = await (query.includes("promptedCostEstimate") ? lab.lead : viewer).query(query, variables);
    expect(Object.values(data)).not.toContain(null);
    // This lab has trained no tutor. The browser's tutoring test runs that example on one that has.
    if (!title.startsWith("Trained tutors")) expect(JSON.stringify(data)).not.toContain('"nodes":[]');
  });

  // These come last, so that the jobs which they queue end with the server.
  it.each(mutations)("$title is accepted", async ({ query }) => {
    expect((await lab.lead.send(query, variables)).errors).toBeUndefined();
  });
});
