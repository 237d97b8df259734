/** Carries erasures through. Each pass starts from what is stored, so a new server goes on where a dead one stopped. */
import { In, IsNull, Not } from "typeorm";
import { LOCAL } from "../executors/settings.ts";
import { forgetCaches } from "../files/file-cache.ts";
import { StoredFile } from "../files/stored-file.ts";
import { holdingsOf } from "../jobs/dispatcher.ts";
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { log } from "../log.ts";
import { Erasure, ErasureStep } from "./erasure.ts";
import { falloutOf } from "./fallout.ts";
import { isShared, type Place, placesOf } from "./places.ts";
import { STOPPED } from "./purge-results.ts";
import { inHand, rewind } from "./rewind.ts";
import { bytesFreedBy, reclaimSpace } from "./storage.ts";

const AGAIN_AFTER_MS = 500;
const AFTER_FAILURE_MS = 10_000;
const AHEAD_OF_OTHER_JOBS = 1_000_000;

/** Jobs that are working on the person's data stop now, and wait for the new one. */
function planStep(lab: Lab, erasure: Erasure, place: Place): Promise<void> {
  const datasetId = place.dataset.id;
  return JobGraph.change(lab, datasetId, async (graph) => {
    const { db } = graph;
    // Each rewrites what the one before it left.
    const earlier = await db.findBy(Job, { datasetId, kind: "ERASE", status: Not("SUCCEEDED") });
    const fields = {
      kind: "ERASE",
      name: "Erase a person",
      experimentId: null,
      priority: AHEAD_OF_OTHER_JOBS,
    } as const;
    const { id: jobId } = await graph.add(fields, earlier);
    await db.insert(ErasureStep, { erasureId: erasure.id, datasetId, jobId });
    const running = inHand((await falloutOf(db, place, isShared(place))).exposed);
    await rewind(db, running, "QUEUED", STOPPED);
    for (const { id, dependencyIds } of running) await db.update(Job, id, { dependencyIds: [...dependencyIds, jobId] });
  });
}

/** Resolves to whether no dataset holds the person any more. */
async function advance(lab: Lab, erasure: Erasure): Promise<boolean> {
  const { id: erasureId, domain, personHash, sparedDatasetIds } = erasure;
  if (await lab.db.existsBy(ErasureStep, { erasureId, jobId: Not(IsNull()), removed: IsNull() })) return false;
  const places = personHash ? await placesOf(lab, { domain, personHash }, sparedDatasetIds) : [];
  for (const place of places) await planStep(lab, erasure, place);
  return places.length === 0;
}

/** Resolves to whether it should be called again shortly. */
async function pass(lab: Lab): Promise<boolean> {
  const unfinished = await lab.db.find(Erasure, { where: { completedAt: IsNull() }, order: { serial: "ASC" } });
  const credit = (ids: string[], bytes: number): Promise<unknown> =>
    lab.db.increment(Erasure, { id: In(ids) }, "freedBytes", bytes);
  // Files are given up by an erasure's steps, and by an import that has met an erased person.
  if (await lab.db.existsBy(StoredFile, { name: IsNull(), jobId: IsNull() })) {
    await credit(
      unfinished.map(({ id }) => id),
      await bytesFreedBy(lab, () => lab.files.sweep()),
    );
  }
  const emptied: string[] = [];
  for (const erasure of unfinished) if (await advance(lab, erasure)) emptied.push(erasure.id);
  if (emptied.length === 0) return false;
  // A runner that was stopped has its scratch folder until it has been cleared away.
  if ((await holdingsOf(lab, LOCAL)).some(({ job }) => !job)) return true;
  forgetCaches();
  await credit(emptied, await reclaimSpace(lab));
  await lab.db.update(Erasure, { id: In(emptied) }, { completedAt: new Date() });
  return false;
}

/** Returns the function that ends it. */
export function startEraser(lab: Lab): () => Promise<void> {
  let round = Promise.resolve();
  let isDue = false;
  let timer: NodeJS.Timeout | undefined;
  async function run(): Promise<void> {
    isDue = false;
    clearTimeout(timer);
    try {
      if (await pass(lab)) timer = setTimeout(wake, AGAIN_AFTER_MS);
    } catch (error) {
      log.error({ error }, "Could not go on with an erasure, and will try again.");
      timer = setTimeout(wake, AFTER_FAILURE_MS);
    }
  }
  function wake(): void {
    if (!isDue) round = round.then(run);
    isDue = true;
  }
  lab.jobEvents.on("graphChange", wake);
  wake();
  return async () => {
    lab.jobEvents.off("graphChange", wake);
    await round;
    clearTimeout(timer);
  };
}
