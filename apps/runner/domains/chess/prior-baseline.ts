import { buffer } from "node:stream/consumers";
import type { Rated } from "../../../../core/domains/chess/leela/prior.ts";
import type { ChessProblem } from "../../../../core/domains/chess/problem.ts";
import type { FileRef } from "../../../../core/jobs/protocol.ts";
import { Priors } from "../../../../runtime/priors.ts";
import { predictWithControls } from "../../evaluation/controls.ts";
import type { Simulate } from "../../evaluation/simulate.ts";
import type { JobContext } from "../../job-context.ts";

export function readPriors(files: Rated<FileRef>[], context: JobContext): Promise<Rated<Uint8Array>[]> {
  return Promise.all(
    files.map(async ({ rating, network }) => ({ rating, network: await buffer(context.read(network)) })),
  );
}

/** The priors alone. They are not told of a mistake, so their controls are their answer. */
export async function openPriorBaseline(files: Rated<FileRef>[], context: JobContext): Promise<Simulate<ChessProblem>> {
  const priors = await Priors.open(await readPriors(files, context));
  const simulate: Simulate<ChessProblem> = (examination) =>
    predictWithControls(examination, (asked) =>
      priors.choose(
        asked.map(({ record }) => record.problem),
        examination.progress,
      ),
    );
  return Object.assign(simulate, { close: () => priors.close() });
}
