import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join, resolve } from "node:path";
import { InputError } from "../../core/input-error.ts";
import { temporaryFolder } from "../support/lab.ts";

const CACHE = "node_modules/.cache/mlflow";
// Its job runner is off, as that only slows it down here.
const QUIET = { MLFLOW_DISABLE_TELEMETRY: "true", DO_NOT_TRACK: "1", MLFLOW_SERVER_ENABLE_JOB_EXECUTION: "false" };

/** The `mlflow` of a Python virtual environment. With none given, the latest from PyPI, which is installed once. */
export function findMlflow(environment?: string): string {
  const programs = resolve(environment ?? CACHE, "bin");
  const program = join(programs, "mlflow");
  if (existsSync(program)) return program;
  if (environment)
    throw new InputError(`${environment} is not a Python virtual environment with \`mlflow\` installed.`);
  console.log(`Installing MLflow in ${CACHE}.`);
  try {
    execFileSync("python3", ["-m", "venv", CACHE], { stdio: "inherit" });
    execFileSync(join(programs, "pip"), ["install", "--quiet", "mlflow"], { stdio: "inherit" });
  } catch {
    rmSync(CACHE, { recursive: true, force: true });
    throw new InputError("MLflow could not be installed. It needs `python3` with its `venv` module, and PyPI.");
  }
  return program;
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** On SQLite, with one worker. */
export class MlflowServer {
  private readonly folder = temporaryFolder();
  private process?: ChildProcess;
  url = "";

  constructor(private readonly program: string) {}

  /** Resolves before it answers. */
  async start(): Promise<void> {
    const port = await freePort();
    const args = `server --backend-store-uri sqlite:///mlflow.db --host 127.0.0.1 --port ${port} --workers 1`;
    // Without its compiled modules Python would start several times as slowly.
    const env = { ...process.env, ...QUIET, PYTHONDONTWRITEBYTECODE: "" };
    this.process = spawn(this.program, args.split(" "), { cwd: this.folder, env, stdio: "ignore" });
    this.url = `http://127.0.0.1:${port}`;
  }

  async stop(): Promise<void> {
    if (this.process?.kill()) await once(this.process, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
