import { expect, it } from "vitest";
import { sightingOf as onRay } from "./ray-executor.ts";
import { sightingOf as onSlurm } from "./slurm-executor.ts";

it.each([
  ["OUT_OF_MEMORY", 0, { cause: "OUT_OF_MEMORY" }],
  ["TIMEOUT", 143, { cause: "TIMED_OUT" }],
  ["FAILED", 127, { cause: "ERROR" }],
  ["FAILED", 75, { cause: "LOST" }],
  ["FAILED", 143, { cause: "LOST" }],
  ["COMPLETING", 0, { state: "running" }],
  ["SUSPENDED", 0, { state: "waiting" }],
])("reads Slurm's %s with exit code %d", (state, exitCode, sighting) => {
  expect(onSlurm({ id: "1", state, exitCode })).toMatchObject(sighting);
});

it.each([
  ["Job supervisor actor died: The actor's node was preempted.", null, "PREEMPTED"],
  ["Unexpected error occurred: 1 worker(s) were killed due to the node running low on memory.", null, "OUT_OF_MEMORY"],
  ["Job supervisor actor died: The actor is dead because its node has died.", null, "LOST"],
  ["Job supervisor actor failed to start within 900.0 seconds.", null, "INTERRUPTED"],
  ["Job entrypoint command failed with exit code 1, last available logs: preempted", 1, "ERROR"],
  ["Job entrypoint command failed with exit code -9", -9, "LOST"],
])("reads Ray's %j", (message, exitCode, cause) => {
  expect(onRay({ status: "FAILED", message, driver_exit_code: exitCode })).toMatchObject({ cause });
});
