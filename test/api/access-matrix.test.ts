/** Every operation of the schema and every route of the app, against every kind of caller. */
import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import WebSocket from "ws";
import { ServerLink } from "../../apps/runner/server-link.ts";
import { EXTENSIONS } from "../../core/reports/request.ts";
import { createApp } from "../../server/http/app.ts";
import type { Lab } from "../../server/lab.ts";
import { Api, type Json } from "../support/api.ts";
import { eventually } from "../support/daemons.ts";
import { readExperiment } from "../support/experiments.ts";
import { TestLab, temporaryFolder } from "../support/lab.ts";
import { MockRay, NO_HEARTBEATS } from "../support/mock-ray.ts";
import { OPERATIONS, operationText, SCHEMA } from "../support/schema-walk.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

const CALLERS = ["nobody", "ANNOTATOR", "VIEWER", "LEAD", "job"] as const;
type Caller = (typeof CALLERS)[number];

/** Who gets in. The first pattern that fits a route decides, and a route that none fits fails the test. */
const ADMITTED: [RegExp, readonly Caller[]][] = [
  [/^\w+ \/(healthz|graphql)$/, CALLERS],
  [/^(POST \/files\/|GET \/files\/:id)$/, ["LEAD"]],
  [/^GET \/exports\/(datasets|people|onnx-models|adapter-sets)\//, ["LEAD"]],
  [/^GET \/(exports\/backup\.tar\.gz|tutor-trainings\/:id\/reward)$/, ["LEAD"]],
  [/^GET \/exports\/(reports\/:subject\.:extension|studies\/:id\/ratings\.csv)$/, ["LEAD", "VIEWER"]],
  [/^(GET \/api\/2\.0\/mlflow\/.*\/get[\w-]*|POST \/api\/2\.0\/mlflow\/runs\/search)$/, ["LEAD", "VIEWER", "job"]],
  [/^POST \/api\/2\.0\/mlflow\//, ["LEAD", "job"]],
  // For a ticket, for a file of the job's own, and for jobs of another kind.
  [/^\w+ \/runner\/(begin|files\/:id|engine-scores\/.*)$/, []],
  [/^\w+ \/runner\//, ["job"]],
];

/** Well-formed for the routes that read a message before they look at the caller. */
const MESSAGE = {
  ...{ name: "a", experiment_id: "0", experiment_name: "a", run_id: "a", metric_key: "a" },
  ...{ key: "a", value: "NaN", timestamp: "0", secret: "x".repeat(40) },
};
const PRIVATE = /student0\d|games\.pgn|\/files\/[\da-f]|a line of the log/g;

function routesUnder(prefix: string, { stack }: Json): string[] {
  return stack.flatMap(({ route, handle, rawPath }: Json) => {
    if (!route) return handle.stack ? routesUnder(prefix + rawPath.replace(/\/$/, ""), handle) : [];
    const methods = Object.keys(route.methods).filter((method) => /^(get|post|put|patch|delete)$/.test(method));
    return [route.path].flat().flatMap((path) => methods.map((method) => `${method.toUpperCase()} ${prefix}${path}`));
  });
}

const ROUTES = [...new Set(routesUnder("", createApp({ address: {} } as Lab, () => {}).router))];

const ray = new MockRay();
const folder = temporaryFolder();
let lab: TestLab;
let callers: Record<Caller, Api>;
let job: ServerLink;
let ids: Record<"experiment" | "dataset" | "student" | "adapter" | "run" | "upload" | "job", string>;

beforeAll(async () => {
  const url = await ray.start();
  const config = join(folder, "lab.yaml");
  // A lead's mutations are really called, so even Lichess is a mock.
  writeFileSync(config, JSON.stringify({ executors: { ray: { kind: "ray", url } }, lichess: { baseUrl: url } }));
  lab = await TestLab.start({ data: trainedData, args: ["--config", config, ...NO_HEARTBEATS] });
  const { id, datasetId } = await trainedExperiment(lab.lead);
  const { launchExperiment } = await lab.lead.query(`mutation { launchExperiment(input: {
    datasetId: "${datasetId}", recipe: "tiny", simulators: ["pooled"], placement: { executor: "ray" }
  }) { jobs { id } } }`);
  await eventually(async () => expect(ray.jobs.size).toBe(1));
  const [{ environment }] = ray.jobs.values();
  job = new ServerLink(lab.url, randomBytes(32).toString("hex"), 0);
  await new ServerLink(lab.url, environment.STUDENTSIM_TICKET, 0).deliver("begin", { secret: job.secret });

  const [ANNOTATOR, VIEWER, LEAD] = [await lab.as("ANNOTATOR"), await lab.as("VIEWER"), await lab.as("LEAD")];
  callers = { nobody: lab.anonymous, ANNOTATOR, VIEWER, LEAD, job: new Api(lab.url, job.secret) };
  const fields = "adapters { id } runs { id } dataset { students { id } sourceFiles { id } }";
  const { adapters, runs, dataset } = await readExperiment(lab.lead, id, fields);
  ids = {
    experiment: id,
    dataset: datasetId,
    student: dataset.students[0].id,
    adapter: adapters.at(-1).id,
    run: runs[0].id,
    upload: dataset.sourceFiles[0].id,
    job: launchExperiment.jobs[1].id,
  };
});

afterAll(async () => {
  await lab?.stop();
  ray.stop();
  rmSync(folder, { recursive: true });
});

/** Not fetch, which will not send another Host. */
async function statusOf(route: string, { token }: Api, headers: object = {}): Promise<number> {
  const [method, pattern] = route.split(" ");
  const url = `${lab.url}${pattern.replace(/:\w+/g, randomUUID())}?${new URLSearchParams(MESSAGE)}`;
  const credentials = token && { Authorization: `Bearer ${token}` };
  const sent = request(url, { method, headers: { "Content-Type": "application/json", ...credentials, ...headers } });
  const [response] = await once(sent.end(method === "POST" ? JSON.stringify(MESSAGE) : undefined), "response");
  return response.resume().statusCode;
}

it.each(ROUTES)("%s admits only those whom it should, and no other site", async (route) => {
  const admitted: Caller[] = [];
  for (const caller of CALLERS) {
    const status = await statusOf(route, callers[caller]);
    expect(status, `as ${caller}`).toBeLessThan(500);
    if (status !== 401 && status !== 403) admitted.push(caller);
  }
  expect(admitted.sort()).toEqual(ADMITTED.find(([pattern]) => pattern.test(route))?.[1].toSorted());
  const insider = callers[admitted[0] ?? "LEAD"];
  for (const headers of [{ origin: "https://elsewhere.example" }, { host: "rebound.example" }])
    expect(await statusOf(route, insider, headers)).toBe(403);
});

it("has found a route for each of its patterns", () => {
  expect(ADMITTED.filter(([pattern]) => !ROUTES.some((route) => pattern.test(route)))).toEqual([]);
});

it("holds every operation to the roles that it states", async () => {
  for (const operation of OPERATIONS) {
    for (const caller of CALLERS) {
      const [error] = (await callers[caller].send(operationText(operation, randomUUID()))).errors ?? [];
      const call = `${operation.field.name} as ${caller}: ${error?.message}`;
      const isAllowed = operation.roles === "anyone" || operation.roles.includes(caller);
      expect(/^(Sign in|This needs the role)/.test(error?.message), call).toBe(!isAllowed);
      expect(error?.extensions.code ?? "", call).not.toMatch(/INTERNAL|GRAPHQL_/);
    }
  }
});

it.each([
  ["nobody", "UNAUTHENTICATED"],
  ["job", "UNAUTHENTICATED"],
  ["ANNOTATOR", "FORBIDDEN"],
] as const)("refuses every subscription to %s", async (caller, code) => {
  const socket = callers[caller].socket();
  for (const name of Object.keys(SCHEMA.getSubscriptionType()?.getFields() ?? {})) {
    const first = socket.iterate({ query: `subscription { ${name} { __typename } }` }).next();
    await expect(first).rejects.toMatchObject([{ extensions: { code } }]);
  }
  await socket.dispose();
});

it.each([
  { origin: "https://elsewhere.example" },
  { origin: "null" },
  { origin: "http://127.0.0.1:1" },
  { host: "rebound.example" },
])("opens no socket for %j", async (headers) => {
  const socket = new WebSocket(`${lab.url.replace("http", "ws")}/graphql`, "graphql-transport-ws", { headers });
  expect((await once(socket, "error"))[0].message).toContain("401");
});

it("runs no mutation for what a link or a form can send", async () => {
  const query = 'mutation { createApiToken(name: "forged") { secret } }';
  const answers = await Promise.all([
    callers.LEAD.fetch(`/graphql?${new URLSearchParams({ query })}`),
    callers.LEAD.fetch("/graphql", { method: "POST", body: JSON.stringify({ query }) }),
    callers.LEAD.fetch("/graphql", { method: "POST", body: new URLSearchParams({ query }) }),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([400, 400, 400]);
});

it("gives a job its own input and no other file, and nobody a file that could run as a page", async () => {
  const { input }: Json = await (await job.request("assignment")).json();
  const statusFor = async (id: string): Promise<number> => (await callers.job.fetch(`/runner/files/${id}`)).status;
  expect([await statusFor(input.pool.id), await statusFor(ids.upload)]).toEqual([200, 403]);
  const { headers } = await lab.lead.fetch(`/files/${await lab.lead.upload("page.html", "<script>alert(1)</script>")}`);
  expect(headers.get("content-type")).toBe("application/octet-stream");
});

it("tells a viewer no outside name, file name, log or address of weights", async () => {
  await job.deliver("report", { logs: ["a line of the log"], points: [] });
  await job.deliver("failure", { cause: "BAD_INPUT", message: "games.pgn has a fault: a line of the log" });
  async function privateTextsFor(api: Api): Promise<string[]> {
    const said: unknown[] = [
      await api.send(`{ playground(input: { studentId: "${ids.student}" }) { source { time record { key } } } }`),
    ];
    for (const operation of OPERATIONS.filter(({ kind }) => kind === "query")) {
      for (const query of new Set(Object.values(ids).map((id) => operationText(operation, id, 1)))) {
        const answer = await api.send(query);
        expect(answer.errors?.[0].extensions.code ?? "", operation.field.name).not.toMatch(/INTERNAL|COSTLY|GRAPHQL_/);
        said.push(answer);
      }
    }
    for (const extension of Object.values(EXTENSIONS))
      said.push(await (await api.fetch(`/exports/reports/experiment.${extension}?ids=${ids.experiment}`)).text());
    return [...new Set(JSON.stringify(said).match(PRIVATE))];
  }
  expect(await privateTextsFor(callers.VIEWER)).toEqual([]);
  const toALead = ["student01", "games.pgn", "a line of the log", expect.stringMatching(/^\/files\//)];
  expect(await privateTextsFor(callers.LEAD)).toEqual(expect.arrayContaining(toALead));
});
