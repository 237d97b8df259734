/**
 * What an executor starts. It trades the ticket for the job, runs the runner in a scratch folder, reports a crash, and
 * leaves nothing behind. It does no work itself, so it can answer a signal whatever the job is doing.
 */
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { SERVER_AWAY_EXIT_CODE, scratchName } from "../../core/jobs/runner-environment.ts";
import { cleanUp } from "./clean-up.ts";
import { countOomKills, type Exit, failureOf } from "./crash.ts";
import { ServerAway, ServerLink } from "./server-link.ts";

const RUNNER = fileURLToPath(new URL("./main.js", import.meta.url));
const TERMINATED_EXIT_CODE = 143;
const KEPT_STDERR_CHARACTERS = 4000;
const OOM_SAMPLE_MS = 2000;
const FOLDER_CHECK_MS = 1000;
const LAST_WORDS_MS = 200;

async function run(scratch: string, environment: NodeJS.ProcessEnv): Promise<Exit> {
  mkdirSync(dirname(scratch), { recursive: true });
  // This fails if someone else has made the folder first.
  mkdirSync(scratch, { mode: 0o700 });
  const runner = spawn(process.execPath, [...process.execArgv, RUNNER], {
    env: { ...environment, TMPDIR: scratch, STUDENTSIM_SCRATCH: scratch, ORT_DISABLE_TELEMETRY: "1" },
    // When the channel closes the runner cleans up, so either of the two can be killed.
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    detached: true,
  });
  const leaveNothing = (): void => cleanUp(scratch, runner.pid);
  process.once("exit", leaveNothing);

  let stderr = "";
  runner.stderr?.setEncoding("utf8").on("data", (text) => {
    stderr = (stderr + text).slice(-KEPT_STDERR_CHARACTERS);
  });
  const closed = new Promise((resolve) => runner.once("close", resolve));
  let oomKills = [countOomKills()];
  setInterval(() => {
    oomKills = [...oomKills.slice(-1), countOomKills()];
  }, OOM_SAMPLE_MS);

  const [code, signal] = await once(runner, "exit");
  const followsOomKill = (await countOomKills()) > (await oomKills[0]);
  process.off("exit", leaveNothing);
  leaveNothing();
  await Promise.race([closed, setTimeout(LAST_WORDS_MS)]);
  return { code, signal, stderr, followsOomKill };
}

function exitWhenUnwanted(): void {
  const exit = (): never => process.exit(TERMINATED_EXIT_CODE);
  // A temporary server's channel closes when it dies, which may have been while the modules were loading.
  if (process.connected === false) exit();
  for (const end of ["disconnect", "SIGTERM", "SIGINT", "SIGHUP"]) process.on(end, exit);
  // No server returns to a data directory that has been deleted.
  const folder = process.env.STUDENTSIM_TRACKED_IN;
  if (folder) setInterval(() => existsSync(folder) || exit(), FOLDER_CHECK_MS);
}

async function supervise(): Promise<number> {
  const { STUDENTSIM_TICKET: ticket = "", ...inherited } = process.env;
  const { STUDENTSIM_URL: url = "", STUDENTSIM_DISPATCH: id = "", STUDENTSIM_SCRATCH_ROOT: root } = inherited;
  const linkWith = (secret: string): ServerLink =>
    new ServerLink(url, secret, Number(inherited.STUDENTSIM_WAIT_SECONDS));
  const secret = `ssl_${randomBytes(32).toString("base64url")}`;
  await linkWith(ticket).deliver("begin", { secret });

  const noGpus = inherited.STUDENTSIM_GPUS === "0" && { CUDA_VISIBLE_DEVICES: "" };
  const scratch = join(root ?? tmpdir(), scratchName(id));
  const exit = await run(scratch, { ...inherited, ...noGpus, STUDENTSIM_JOB_TOKEN: secret });
  if (exit.code === 0) return 0;
  if (exit.code === SERVER_AWAY_EXIT_CODE) throw new ServerAway(exit.stderr);
  // A cluster sends this to every process of a job, and knows better why.
  if (exit.signal === "SIGTERM") return TERMINATED_EXIT_CODE;
  await linkWith(secret).deliver("failure", failureOf(exit));
  return 1;
}

if (process.argv[2] === "--clean-up") {
  cleanUp(process.argv[3]);
} else {
  exitWhenUnwanted();
  process.exit(
    await supervise().catch((error) => {
      console.error(error.message);
      return error instanceof ServerAway ? SERVER_AWAY_EXIT_CODE : 1;
    }),
  );
}
