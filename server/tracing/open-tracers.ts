/** The trained models that the server has open. It runs one at a time, which leaves the other cores to the jobs. */
import { LRUCache } from "lru-cache";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { Tracer } from "../../core/tracing/tracer.ts";
import { openTracer } from "../../runtime/open-tracer.ts";
import type { Lab } from "../lab.ts";

const MOST_OPEN = 8;
const IDLE_MS = 10 * 60_000;

let lastTurn: Promise<unknown> = Promise.resolve();

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = lastTurn.then(work);
  lastTurn = Promise.allSettled([result]);
  return result;
}

const open = new LRUCache<string, Tracer>({
  max: MOST_OPEN,
  ttl: IDLE_MS,
  ttlAutopurge: true,
  updateAgeOnGet: true,
  // Closing takes a turn too, so no model is closed while it runs.
  dispose: (tracer) => void inTurn(() => tracer.close()),
});

export function withTracer<Result>(
  { files }: Lab,
  weights: FileRef,
  use: (tracer: Tracer) => Promise<Result>,
): Promise<Result> {
  return inTurn(async () => {
    const tracer = open.get(weights.id) ?? (await openTracer(await files.read(weights)));
    open.set(weights.id, tracer);
    return use(tracer);
  });
}
