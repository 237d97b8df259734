/** A real server in a process of its own, driven as users drive it. */

import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve as resolvePath } from "node:path";
import { Api } from "./api.ts";
import { newDatabase } from "./new-database.ts";
import { SHORT_LIVED_FLAGS } from "./v8-flags.ts";

// A test's server is short-lived, but a benchmark must run the command as users do.
const FLAGS = process.env.VITEST ? SHORT_LIVED_FLAGS : [];
// From the working directory, because tests run this file as it is and benchmarks run it from dist/.
const CLI = [...FLAGS, resolvePath("dist/apps/cli/main.js")];
// Results must not depend on the engine or the database that the machine happens to have.
const { DATABASE_URL: _, ...ENVIRONMENT }: NodeJS.ProcessEnv = { ...process.env, STUDENTSIM_ENGINE: "off" };

export const temporaryFolder = (): string => mkdtempSync(join(tmpdir(), "studentsim-test-"));

export function cli(args: string[], env: object = {}): Promise<{ code: number; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, [...CLI, ...args], { env: { ...ENVIRONMENT, ...env } }, (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
    );
  });
}

export interface LabOptions {
  /** More arguments for `serve`. */
  args?: string[];
  env?: Record<string, string>;
  /** Gives a data directory to start from a copy of, such as `trainedData`. It needs the embedded database. */
  data?: () => Promise<string>;
}

export class TestLab {
  readonly dataDir = temporaryFolder();
  url = "";
  /** The first lead's one-time link, if the server printed one. */
  joinUrl = "";
  stderr = "";
  /** The API with the command line's token, which is a lead's. */
  lead!: Api;
  process!: ChildProcess;

  private constructor(readonly options: LabOptions) {}

  static async start(options: LabOptions = {}): Promise<TestLab> {
    const lab = new TestLab(options);
    if (options.data) cpSync(await options.data(), lab.dataDir, { recursive: true });
    else if (!options.env?.DATABASE_URL)
      cpSync(await newDatabase(CLI, ENVIRONMENT), join(lab.dataDir, "database"), { recursive: true });
    await lab.restart();
    return lab;
  }

  /** Starts on the same data and port. The earlier process must have ended. */
  async restart(): Promise<void> {
    const port = this.url ? new URL(this.url).port : "0";
    const args = [...CLI, "serve", "--port", port, "--data-dir", this.dataDir, ...(this.options.args ?? [])];
    const child = spawn(process.execPath, args, { env: { ...ENVIRONMENT, ...this.options.env } });
    this.process = child;
    child.stderr.on("data", (text) => {
      this.stderr += text;
    });
    const greeting = await new Promise<string>((resolve, reject) => {
      child.stdout.once("data", (text) => resolve(String(text)));
      child.once("exit", () => reject(new Error(`The server did not start: ${this.stderr}`)));
    });
    [this.url, this.joinUrl = ""] = greeting.match(/http\S+/g) ?? [""];
    this.lead = new Api(this.url, JSON.parse(readFileSync(join(this.dataDir, "server.json"), "utf8")).token);
  }

  get anonymous(): Api {
    return new Api(this.url);
  }

  async as(role: "LEAD" | "VIEWER" | "ANNOTATOR"): Promise<Api> {
    const mutation = 'mutation ($role: Role) { createApiToken(name: "test", role: $role) { secret } }';
    return new Api(this.url, (await this.lead.query(mutation, { role })).createApiToken.secret);
  }

  async kill(signal: NodeJS.Signals): Promise<void> {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    this.process.kill(signal);
    await once(this.process, "exit");
  }

  async stop(): Promise<void> {
    await this.kill("SIGTERM");
    rmSync(this.dataDir, { recursive: true, force: true, maxRetries: 5 });
  }
}
