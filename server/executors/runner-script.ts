/** How a runner is started on a cluster, and what its exit code means. */

import { join } from "node:path";
import { SERVER_AWAY_EXIT_CODE } from "../../core/jobs/runner-environment.ts";
import { INSTALLATION } from "../../runtime/installation.ts";
import type { Dispatch } from "./dispatch.ts";
import type { Ending } from "./executor.ts";
import { quoted } from "./programs.ts";
import type { SettingsOf } from "./settings.ts";

type ClusterSettings = SettingsOf<"slurm" | "ray">;

const FIRST_SIGNAL_CODE = 128;
export const KEPT_OUTPUT_CHARACTERS = 2000;

export const supervisorIn = (installation = INSTALLATION): string =>
  join(installation, "dist/apps/runner/supervisor.js");

/** What the cluster calls the work. It holds nothing that a user wrote. */
export const nameOf = ({ id }: Dispatch): string => `studentsim-${id}`;

/** Unless the operator says otherwise, the nodes are taken to have the server's files at the server's paths. */
export const runnerCommand = ({ node, installation }: ClusterSettings): string[] => [
  node ?? (installation ? "node" : process.execPath),
  supervisorIn(installation),
];

export const runnerScript = (settings: ClusterSettings): string =>
  ["set -e", ...settings.setup, `exec ${quoted(...runnerCommand(settings))}`].join("\n");

/** A runner reports its own errors. So it was killed, or it lost the server, or it could not start at all. */
export function endingByExitCode(code: number | null | undefined, message: string): Ending {
  const couldNotStart = code && code > 0 && code < FIRST_SIGNAL_CODE && code !== SERVER_AWAY_EXIT_CODE;
  return { state: "ended", cause: couldNotStart ? "ERROR" : "LOST", message: message.trim() };
}
