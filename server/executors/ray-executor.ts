import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import pMap from "p-map";
import { z } from "zod";
import type { StopCause } from "../jobs/job.ts";
import { ClusterExecutor } from "./cluster-executor.ts";
import type { Dispatch } from "./dispatch.ts";
import { type Executor, Rejection, type Sighting, type Submission } from "./executor.ts";
import { ANSWER_WITHIN_MS, quoted } from "./programs.ts";
import { endingByExitCode, KEPT_OUTPUT_CHARACTERS, nameOf, runnerScript } from "./runner-script.ts";
import type { SettingsOf } from "./settings.ts";

const REQUESTS_AT_ONCE = 8;
const REFUSALS = [400, 401, 403, 405];

interface Answer {
  status: number;
  body: string;
}

const rayJobSchema = z.object({
  status: z.string(),
  message: z.string().nullish(),
  driver_exit_code: z.int().nullish(),
});
type RayJob = z.infer<typeof rayJobSchema>;

/** Ray tells these apart in words alone, when the actor that watches a job dies or cannot be placed. */
const CAUSES: [RegExp, StopCause][] = [
  [/failed to start within/, "INTERRUPTED"],
  [/preempted/i, "PREEMPTED"],
  [/running low on memory|OutOfMemoryError/, "OUT_OF_MEMORY"],
  [/runtime_env setup failed|could not be scheduled/, "ERROR"],
];

export function sightingOf({ status, message, driver_exit_code: exitCode }: RayJob): Sighting {
  if (status === "RUNNING") return { state: "running" };
  if (status === "PENDING") return { state: "waiting", reason: `Pending in Ray. ${message ?? ""}`.trim() };
  if (status === "STOPPED") return { state: "ended", cause: "CANCELLED", message: "It was stopped in Ray." };
  const said = message ?? "";
  const ending = endingByExitCode(exitCode, `The Ray job ended as ${status}. ${said.slice(-KEPT_OUTPUT_CHARACTERS)}`);
  // With an exit code, the message quotes the job's own output.
  const cause = exitCode ? undefined : CAUSES.find(([words]) => words.test(said))?.[1];
  return { ...ending, cause: cause ?? ending.cause };
}

/** Speaks Ray's Jobs API, which KubeRay's clusters serve too. */
export class RayExecutor extends ClusterExecutor<SettingsOf<"ray">> implements Executor {
  readonly starvesLargeRequests = true;

  async submit({ dispatch, gpus, environment }: Submission): Promise<string> {
    const { cpus, memoryGb, resources } = this.settings;
    const shares = Math.max(gpus, 1);
    const response = await this.request("POST", "jobs/", {
      submission_id: nameOf(dispatch),
      entrypoint: `exec bash -c ${quoted(runnerScript(this.settings))}`,
      runtime_env: { env_vars: environment },
      entrypoint_num_cpus: cpus * shares,
      entrypoint_num_gpus: gpus,
      entrypoint_memory: memoryGb && Math.ceil(memoryGb * shares * 2 ** 30),
      entrypoint_resources: resources,
    });
    if (REFUSALS.includes(response.status)) throw new Rejection(response.body);
    this.read(response);
    return nameOf(dispatch);
  }

  async observe(dispatches: Dispatch[]): Promise<Map<string, Sighting>> {
    // Another server at that address would answer 404 for every job.
    await this.check();
    const sightings = new Map<string, Sighting>();
    const look = async (dispatch: Dispatch): Promise<void> => {
      const response = await this.request("GET", `jobs/${nameOf(dispatch)}`);
      if (response.status !== 404) sightings.set(dispatch.id, sightingOf(rayJobSchema.parse(this.read(response))));
    };
    await pMap(dispatches, look, { concurrency: REQUESTS_AT_ONCE });
    return sightings;
  }

  async kill(dispatch: Dispatch): Promise<void> {
    this.read(await this.request("POST", `jobs/${nameOf(dispatch)}/stop`));
  }

  /** Ray's record of the job stays, for its dashboard. */
  async release(): Promise<void> {}

  async check(): Promise<string> {
    const answer = this.read(await this.request("GET", "version"));
    return `Ray ${z.object({ ray_version: z.string() }).parse(answer).ray_version} answers.`;
  }

  private read({ status, body }: Answer): unknown {
    if (status === 200) return JSON.parse(body);
    throw new Error(`Ray answered ${status}: ${body.slice(-KEPT_OUTPUT_CHARACTERS)}`);
  }

  /** Not with fetch: that sends a browser's headers, and Ray takes no jobs from browsers. */
  private async request(method: string, route: string, body?: object): Promise<Answer> {
    const { url, tokenVariable } = this.settings;
    const token = tokenVariable && process.env[tokenVariable];
    if (tokenVariable && !token) throw new Error("The variable that tokenVariable names is not set.");
    const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
    const options = { method, headers, agent: false, signal: this.signal, timeout: ANSWER_WITHIN_MS };
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const request = (url.startsWith("https:") ? https : http).request(`${url}/api/${route}`, options, resolve);
        request.on("error", reject).on("timeout", () => request.destroy(new Error("timed out")));
        request.end(JSON.stringify(body));
      });
      return { status: response.statusCode ?? 0, body: await text(response) };
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      throw new Error(`No answer from ${url}: ${code ?? message}.`);
    }
  }
}
