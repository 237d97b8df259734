/** A server on a fixed port with executors, and a job for them that a test can watch and steer through files. */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Json } from "./api.ts";
import { freePorts } from "./daemons.ts";
import { importText, launchUntrained, settled, smallPgn } from "./experiments.ts";
import { TestLab, temporaryFolder } from "./lab.ts";
import { isAlive } from "./processes.ts";

/** Starts a stray in a session of its own, as torchrun does, notes how it was started, and waits to be let go. */
const PROBE = `(setsid sleep 600 >/dev/null 2>&1 & echo $! > "$TMPDIR/stray")
echo "$$ $(cat "$TMPDIR/stray") $PPID $(ps -o ppid= $PPID) $TMPDIR $MLFLOW_TRACKING_TOKEN $2 $CUDA_VISIBLE_DEVICES" >> "$1/starts"
until [ -e "$1/go" ]; do sleep 0.1; done`;

export interface Start {
  /** The probe, its stray, the runner and the supervisor. */
  processes: number[];
  runner: number;
  supervisor: number;
  scratch: string;
  token: string;
  gpus: number;
  devices: string;
}

export class Probe {
  constructor(
    private readonly lab: TestLab,
    readonly id: string,
    private readonly folder: string,
  ) {}

  readonly state = async (): Promise<Json> => {
    const fields =
      "status attempt stopCause error waitReason executorJobId checkpointedAt curves { name steps values }";
    return (await this.lab.lead.query(`{ job(id: "${this.id}") { ${fields} } }`)).job;
  };

  starts(): Start[] {
    const lines = readFileSync(join(this.folder, "starts"), { encoding: "utf8", flag: "a+" }).split("\n").slice(0, -1);
    return lines.map((line) => {
      const words = line.split(/ +/);
      const processes = words.slice(0, 4).map(Number);
      const [scratch, token, gpus, devices] = words.slice(4);
      return { processes, runner: processes[2], supervisor: processes[3], scratch, token, gpus: Number(gpus), devices };
    });
  }

  async started(times = 1): Promise<Start> {
    await expect.poll(async () => this.starts().length >= times || (await this.state())).toBe(true);
    return this.starts()[times - 1];
  }

  letGo(): void {
    writeFileSync(join(this.folder, "go"), "");
  }

  async reaches(state: object): Promise<void> {
    await expect.poll(this.state).toMatchObject(state);
  }

  async change(verb: "cancel" | "retry"): Promise<void> {
    await this.lab.lead.query(`mutation { ${verb}Job(id: "${this.id}") { id } }`);
  }

  async log(): Promise<string> {
    const { jobLog } = await this.lab.lead.query(`{ jobLog(jobId: "${this.id}", first: 1000) { nodes { message } } }`);
    return jobLog.nodes.map(({ message }: Json) => message).join("\n");
  }
}

export async function expectNothingLeft({ processes, scratch }: Start): Promise<void> {
  await expect.poll(() => [...processes.filter(isAlive), existsSync(scratch)]).toEqual([false]);
}

export class ClusterLab {
  lab!: TestLab;
  experimentId = "";
  readonly folder = temporaryFolder();
  readonly configurationFile = join(this.folder, "lab.yaml");
  private probes: Probe[] = [];
  private launches = 0;

  configure(settings: object): void {
    const parameters = { run: { type: "integer" } };
    // Braces are the lab's placeholders, so the script travels as a file.
    writeFileSync(join(this.folder, "probe.sh"), PROBE);
    const args = [join(this.folder, "probe.sh"), join(this.folder, "{run}"), "{gpus}"];
    const commands = { probe: { program: "sh", arguments: args, parameters, gpus: 0 } };
    writeFileSync(this.configurationFile, JSON.stringify({ ...settings, commands }));
  }

  async start(settings: object, env?: Record<string, string>, args: string[] = []): Promise<void> {
    this.configure(settings);
    const [port] = await freePorts(1);
    this.lab = await TestLab.start({
      args: ["--port", String(port), "--config", this.configurationFile, ...args],
      env,
    });
    const datasetId = await importText(this.lab.lead, "games.pgn", smallPgn(), { studentCount: 1 });
    this.experimentId = await launchUntrained(this.lab.lead, datasetId);
    expect(await settled(this.lab.lead, this.experimentId)).toBe("SUCCEEDED");
  }

  async launch(placement: object): Promise<Probe> {
    const run = ++this.launches;
    const folder = join(this.folder, String(run));
    mkdirSync(folder);
    const mutation = `mutation ($input: LaunchCommandInput!) {
      launchCommand(experimentId: "${this.experimentId}", input: $input) { id } }`;
    const input = { command: "probe", parameters: { run }, placement };
    const probe = new Probe(this.lab, (await this.lab.lead.query(mutation, { input })).launchCommand.id, folder);
    this.probes.push(probe);
    return probe;
  }

  /** Cancels what a test has left running. */
  async clear(): Promise<void> {
    for (const probe of this.probes.splice(0).reverse()) {
      await this.lab.lead.send(`mutation { cancelJob(id: "${probe.id}") { id } }`);
      for (const start of probe.starts()) await expectNothingLeft(start);
    }
  }

  async stop(): Promise<void> {
    await this.lab?.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
