/** Carries out one attempt of one job. Its supervisor starts it with the server's address and the attempt's secret. */

import { InputError } from "../../core/input-error.ts";
import { OutOfMemoryError } from "../../core/jobs/out-of-memory.ts";
import type { Failure } from "../../core/jobs/protocol.ts";
import { SERVER_AWAY_EXIT_CODE } from "../../core/jobs/runner-environment.ts";
import { cleanUp } from "./clean-up.ts";
import { RemoteContext } from "./remote-context.ts";
import { CONFLICT, ServerAway, ServerLink, ServerRefusal } from "./server-link.ts";
import { WORK } from "./work.ts";

function causeOf(error: unknown): Failure["cause"] {
  if (error instanceof InputError || (error instanceof ServerRefusal && error.status === CONFLICT)) return "BAD_INPUT";
  return error instanceof OutOfMemoryError ? "OUT_OF_MEMORY" : "ERROR";
}

async function carryOut(context: RemoteContext): Promise<void> {
  try {
    const { kind, input } = await context.assignment();
    await context.finish("result", await WORK[kind](input, context));
  } catch (error) {
    const { message, stack } = error as Error;
    const failure: Failure = { cause: causeOf(error), message };
    if (failure.cause === "ERROR" && stack) context.log(stack);
    await context.finish("failure", failure);
  }
}

const {
  STUDENTSIM_URL = "",
  STUDENTSIM_JOB_TOKEN = "",
  STUDENTSIM_WAIT_SECONDS,
  STUDENTSIM_SCRATCH = "",
} = process.env;

// The channel closes when the supervisor dies, which may have been while the modules were loading.
const leaveNothing = (): void => cleanUp(STUDENTSIM_SCRATCH, process.pid);
if (process.connected === false) leaveNothing();
process.once("disconnect", leaveNothing);

const context = new RemoteContext(
  new ServerLink(STUDENTSIM_URL, STUDENTSIM_JOB_TOKEN, Number(STUDENTSIM_WAIT_SECONDS)),
);
try {
  await Promise.race([carryOut(context), context.heartbeat()]);
  process.exit(0);
} catch (error) {
  console.error((error as Error).message);
  process.exit(error instanceof ServerAway ? SERVER_AWAY_EXIT_CODE : 1);
}
