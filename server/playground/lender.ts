import { LRUCache } from "lru-cache";
import { Experiment } from "../experiments/experiment.ts";
import { forgettable } from "../files/file-cache.ts";
import { found } from "../graphql/errors.ts";
import { borrowsHistory, neighbours } from "../simulators/simulator-weights.ts";
import { studentsOf } from "../students/student-service.ts";
import { type Casting, Unavailable } from "./respond.ts";

/** By dataset and seed, each student's stand-in. */
const rings = forgettable(new LRUCache<string, Map<string, string>>({ max: 12 }));

/** Whose history the simulator is given: the student's, or the same stand-in's as in its evaluation. */
export async function lenderOf({ context: { lab, loaders }, dataset, simulator, student }: Casting): Promise<string> {
  if (!borrowsHistory(simulator)) return student.id;
  const { seed } = found(await loaders.byId(Experiment, simulator.experimentId), "experiment");
  const key = `${dataset.id} ${dataset.studentCount} ${seed}`;
  const ring =
    rings.get(key) ??
    neighbours(
      (await studentsOf(lab.db, dataset.id)).map(({ id }) => id),
      seed,
    );
  rings.set(key, ring);
  const lender = ring.get(student.id);
  if (!lender || lender === student.id) throw new Unavailable("There is no other student to stand in.");
  return lender;
}
