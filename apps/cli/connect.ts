import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { type Command, Option } from "commander";
import { InputError } from "../../core/input-error.ts";
import { DataDirectory } from "../../server/data-directory.ts";
import { Client } from "./client.ts";
import { httpOrigin } from "./parsers.ts";

const STARTUP_WAIT_MS = 120_000;

export interface ConnectOptions {
  dataDir: string;
  url?: string;
  token?: string;
  json?: boolean;
  config?: string;
}

export const dataDirOption = (): Option =>
  new Option("--data-dir <dir>", "where the lab keeps its data").env("STUDENTSIM_LAB_DIR").default("studentsim-data");

export const configOption = (): Option =>
  new Option("--config <file>", "executors, model endpoints and commands (default: lab.yaml in the data directory)");

export function connectable(command: Command): Command {
  return command
    .addOption(dataDirOption())
    .addOption(new Option("--url <url>", "use the server at this address").env("STUDENTSIM_URL").argParser(httpOrigin))
    .addOption(new Option("--token <token>", "an API token for --url").env("STUDENTSIM_TOKEN"))
    .option("--json", "print one JSON document");
}

export const noLabIn = (dataDir: string): InputError =>
  new InputError(`There is no lab in ${dataDir}. Name its directory with --data-dir.`);

/** Other commands may share a server that runs jobs, so it stays until they have finished too. */
async function withOwnServer<Result>(
  directory: DataDirectory,
  { config, slots }: { config?: string; slots?: number },
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  const { readSettings } = await import("../../server/settings.ts");
  const { startServer } = await import("../../server/start-server.ts");
  const server = await startServer(directory, readSettings(directory.path, config), {
    host: "127.0.0.1",
    port: 0,
    slots,
  });
  if (slots !== 0) server.announce();
  try {
    return await work(new Client(server.localUrl, server.localToken, true));
  } finally {
    await directory.closeToVisitors(() =>
      console.error("Waiting for another command that is using this one's server."),
    );
    await server.stop();
  }
}

/**
 * Uses the server at `--url`, or the one that runs on the data directory, or else one started for the occasion.
 * That one leaves queued jobs alone unless `runsJobs` is set. A missing directory is taken for a slip unless
 * `makesLab` is.
 */
export async function withServer<Result>(
  { dataDir, url, token, config }: ConnectOptions,
  work: (client: Client) => Promise<Result>,
  { runsJobs = false, makesLab = false } = {},
): Promise<Result> {
  const workOnRunning = (client: Client): Promise<Result> => {
    if (config) throw new InputError("A server that is already running keeps its own configuration: drop --config.");
    return work(client);
  };
  if (url) {
    if (!token) throw new InputError("--url needs a token: set STUDENTSIM_TOKEN or pass --token.");
    return workOnRunning(new Client(url, token));
  }
  if (!makesLab && !existsSync(dataDir)) throw noLabIn(dataDir);
  for (const deadline = Date.now() + STARTUP_WAIT_MS; Date.now() < deadline; await setTimeout(100)) {
    const directory = DataDirectory.claim(dataDir);
    if (directory) return withOwnServer(directory, { config, slots: runsJobs ? undefined : 0 }, work);
    const leave = await DataDirectory.visit(dataDir);
    const owner = DataDirectory.announcementIn(dataDir);
    if (owner) return workOnRunning(new Client(owner.url, owner.token)).finally(leave);
    leave();
  }
  throw new InputError(`Another process holds ${dataDir}, and has not become ready.`);
}
