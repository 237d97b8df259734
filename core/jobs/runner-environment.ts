/** What an executor and the runner that it starts agree on. */

/** The runner gave up waiting for the server. This is EX_TEMPFAIL of sysexits.h. */
export const SERVER_AWAY_EXIT_CODE = 75;

export const scratchName = (dispatchId: string): string => `studentsim-job-${dispatchId}`;

interface Start {
  serverUrl: string;
  ticket: string;
  dispatchId: string;
  gpus: number;
  /** How long to go on without the server. */
  waitSeconds: number;
  /** Where to make the scratch folder, if not in the machine's temporary one. */
  scratch?: string;
}

export const runnerEnvironment = (start: Start): Record<string, string> => ({
  STUDENTSIM_URL: start.serverUrl,
  STUDENTSIM_TICKET: start.ticket,
  STUDENTSIM_DISPATCH: start.dispatchId,
  STUDENTSIM_GPUS: String(start.gpus),
  STUDENTSIM_WAIT_SECONDS: String(start.waitSeconds),
  ...(start.scratch && { STUDENTSIM_SCRATCH_ROOT: start.scratch }),
});
