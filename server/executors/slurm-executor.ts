import type { StopCause } from "../jobs/job.ts";
import { ClusterExecutor } from "./cluster-executor.ts";
import type { Dispatch } from "./dispatch.ts";
import { type Executor, Rejection, type Sighting, type Submission } from "./executor.ts";
import { ProgramFailure, quoted, runProgram } from "./programs.ts";
import { endingByExitCode, KEPT_OUTPUT_CHARACTERS, nameOf, runnerCommand, runnerScript } from "./runner-script.ts";
import type { SettingsOf } from "./settings.ts";

/** The final states of squeue(1). Null leaves the cause to the exit code. */
const CAUSES: Record<string, StopCause | null> = {
  PREEMPTED: "PREEMPTED",
  NODE_FAIL: "LOST",
  BOOT_FAIL: "LOST",
  OUT_OF_MEMORY: "OUT_OF_MEMORY",
  TIMEOUT: "TIMED_OUT",
  DEADLINE: "TIMED_OUT",
  CANCELLED: "CANCELLED",
  FAILED: null,
  COMPLETED: null,
};
const ACTIVE_STATES = ["RUNNING", "COMPLETING", "SIGNALING", "STAGE_OUT"];
/** What sbatch says when the same request may succeed later. */
const PASSING_TROUBLE = /unable to contact|timed out|temporarily|try again|zero bytes|MaxSubmit|standby mode/i;
const SSH_FAILED = 255;

interface SlurmJob {
  id: string;
  state: string;
  reason?: string;
  exitCode?: number;
}

export function sightingOf({ id, state, reason, exitCode }: SlurmJob, output = ""): Sighting {
  if (ACTIVE_STATES.includes(state)) return { state: "running" };
  if (!(state in CAUSES)) {
    const why = reason && reason !== "None" ? `: ${reason}` : "";
    return { state: "waiting", reason: `Slurm job ${id} is ${state.toLowerCase()}${why}.` };
  }
  const ending = endingByExitCode(exitCode, `Slurm job ${id} ended as ${state}. ${output}`);
  return { ...ending, cause: CAUSES[state] ?? ending.cause };
}

function sbatchOptions(settings: SettingsOf<"slurm">, submission: Submission): string[] {
  const { dispatch, gpus, priority, timeLimitMinutes } = submission;
  const options = {
    partition: settings.partition,
    account: settings.account,
    gres: gpus > 0 && ["gpu", settings.gpuType, gpus].filter(Boolean).join(":"),
    "cpus-per-task": settings.cpus * Math.max(gpus, 1),
    mem: settings.memoryGb && `${Math.ceil(settings.memoryGb * 1024 * Math.max(gpus, 1))}M`,
    time: timeLimitMinutes,
    // Only an administrator may raise a job's priority.
    nice: priority < 0 && -priority,
  };
  return [
    ...Object.entries(options).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : [])),
    ...settings.sbatchOptions,
    ...["--parsable", "--no-requeue", "--nodes=1", "--ntasks=1"],
    ...[`--job-name=${nameOf(dispatch)}`, `--output=${nameOf(dispatch)}.log`],
  ];
}

/** Drives Slurm's own commands, here or over ssh. */
export class SlurmExecutor extends ClusterExecutor<SettingsOf<"slurm">> implements Executor {
  readonly starvesLargeRequests = false;

  async submit(submission: Submission): Promise<string> {
    // The script travels on standard input, and Slurm shows it to its owner and administrators alone.
    const exports = Object.entries(submission.environment).map(([name, value]) => `export ${name}=${quoted(value)}`);
    const script = ["#!/bin/bash", ...exports, runnerScript(this.settings), ""].join("\n");
    try {
      const answer = await this.shell(`sbatch ${quoted(...sbatchOptions(this.settings, submission))}`, script);
      const id = /^(\d+)(;.*)?$/m.exec(answer)?.[1];
      if (!id) throw new Error(`sbatch gave no job id: ${answer}`);
      return id;
    } catch (error) {
      const hasAnswered =
        error instanceof ProgramFailure && typeof error.code === "number" && error.code !== SSH_FAILED;
      throw hasAnswered && !PASSING_TROUBLE.test(error.message) ? new Rejection(error.message) : error;
    }
  }

  async observe(dispatches: Dispatch[]): Promise<Map<string, Sighting>> {
    const listed = await this.listJobs(dispatches.map(nameOf));
    const sightings = new Map<string, Sighting>();
    for (const dispatch of dispatches) {
      const job = listed.get(nameOf(dispatch)) ?? (await this.recall(dispatch));
      if (!job) continue;
      const output = job.state === "FAILED" ? await this.outputOf(dispatch) : "";
      sightings.set(dispatch.id, sightingOf(job, output));
    }
    return sightings;
  }

  async kill(dispatch: Dispatch): Promise<void> {
    await this.shell(`scancel --name=${nameOf(dispatch)}`);
  }

  async release(dispatch: Dispatch): Promise<void> {
    await this.shell(`rm -f ${nameOf(dispatch)}.log`);
  }

  async check(): Promise<string> {
    const { partition, setup } = this.settings;
    await this.listJobs([]);
    const partitions = (await this.shell("sinfo --noheader --format=%R")).split("\n");
    if (partition && !partition.split(",").every((name) => partitions.includes(name))) {
      throw new Error(`Slurm has no partition ${partition}.`);
    }
    const [node, supervisor] = runnerCommand(this.settings);
    const probe = ["set -e", ...setup, `${quoted(node)} --version`, `ls ${quoted(supervisor)}`].join("\n");
    await this.shell("bash", probe);
    return `${(await this.shell("sbatch --version")).trim()} answers, and the runner is installed.`;
  }

  private async listJobs(names: string[]): Promise<Map<string, SlurmJob>> {
    const fields = "Name:|,JobID:|,State:|,exit_code:|,Reason:";
    const filter = `--name=${names.join(",") || "studentsim"}`;
    const answer = await this.shell(`squeue ${quoted("--noheader", "--all", "--states=all", filter, "-O", fields)}`);
    const jobs = answer.split("\n").map((line): [string, SlurmJob] => {
      const [name, id, state, waitStatus, reason] = line.trim().split("|");
      return [name, { id, state, reason, exitCode: Number(waitStatus) >> 8 }];
    });
    return new Map(jobs);
  }

  /** squeue forgets a job some minutes after its end. Accounting remembers, on clusters that have it. */
  private async recall({ handle }: Dispatch): Promise<SlurmJob | null> {
    if (!handle) return null;
    const options = quoted("--noheader", "--parsable2", "--allocations", `--jobs=${handle}`, "--format=State,ExitCode");
    const [, state, exitCode] = /^([A-Z_]+).*\|(\d+):/m.exec(await this.shell(`sacct ${options} || true`)) ?? [];
    return state in CAUSES ? { id: handle, state, exitCode: Number(exitCode) } : null;
  }

  private outputOf(dispatch: Dispatch): Promise<string> {
    return this.shell(`tail -c ${KEPT_OUTPUT_CHARACTERS} ${nameOf(dispatch)}.log || true`);
  }

  private shell(command: string, input?: string): Promise<string> {
    const { ssh, directory } = this.settings;
    const line = `cd ${directory ? quoted(directory) : ""} || exit; ${command}`;
    if (!ssh) return runProgram("sh", ["-c", line], input, this.signal);
    // The first value of an option wins, so the operator's come first.
    const options = [...ssh.options, "-T", "-o", "BatchMode=yes", "-o", "ConnectTimeout=10"];
    return runProgram("ssh", [...options, "--", ssh.host, `sh -c ${quoted(line)}`], input, this.signal);
  }
}
