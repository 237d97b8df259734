import { type EntityManager, IsNull } from "typeorm";
import type { Tombstones } from "../../core/jobs/import.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { Domain } from "../../core/records.ts";
import { personHashOf } from "../../formats/erasure/person-hash.ts";
import { GuidanceRewrite } from "../endpoints/guidance-rewrite.ts";
import { found, Refusal } from "../graphql/errors.ts";
import { Erasure } from "./erasure.ts";
import { Roster, RosterKey } from "./roster.ts";

export const rosterKey = async (db: EntityManager): Promise<string> => (await db.find(RosterKey))[0].key;

export async function tombstonesOf(db: EntityManager, domain: Domain): Promise<Tombstones> {
  const erasures = await db.findBy(Erasure, { domain });
  return { key: await rosterKey(db), personHashes: erasures.flatMap(({ personHash }) => personHash ?? []) };
}

async function erasedAmong(db: EntityManager, domain: Domain, names: string[]): Promise<string[]> {
  const { key, personHashes } = await tombstonesOf(db, domain);
  return names.filter((name) => personHashes.includes(personHashOf(key, domain, name)));
}

/** Call it before storing any of the names. The message gives a place in the list, as it may end up in a log. */
export async function refuseErased(
  db: EntityManager,
  domain: Domain,
  names: string[] | undefined = [],
  field?: string,
): Promise<void> {
  const [erased] = await erasedAmong(db, domain, names);
  if (erased === undefined) return;
  const which = names.length === 1 ? "This person" : `The person in place ${names.indexOf(erased) + 1} of the list`;
  throw new Refusal(
    "CONFLICT",
    `${which} has been erased. If they agree to return, a lead can lift the erasure.`,
    field,
  );
}

/** A rewritten dataset copies its original's records, and so must not start while someone is being taken out. */
export async function inheritedRoster(db: EntityManager, datasetId: string): Promise<FileRef | undefined> {
  if (await db.existsBy(Erasure, { completedAt: IsNull() })) {
    throw new Refusal("CONFLICT", "An erasure is under way. Retry this once it is complete.");
  }
  const { originalId } = await db.findOneByOrFail(GuidanceRewrite, { datasetId });
  return (await db.findOneBy(Roster, { datasetId: found(originalId, "original dataset") }))?.file;
}

export async function liftErasure(db: EntityManager, id: string): Promise<Erasure> {
  const erasure = found(await db.findOneBy(Erasure, { id }), "erasure");
  if (!erasure.completedAt) throw new Refusal("CONFLICT", "This erasure is not complete yet.");
  if (!erasure.personHash) throw new Refusal("CONFLICT", "This erasure has been lifted already.");
  await db.update(Erasure, { personHash: erasure.personHash }, { personHash: null, liftedAt: new Date() });
  return db.findOneByOrFail(Erasure, { id });
}
