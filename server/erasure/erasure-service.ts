import { type EntityManager, In, IsNull, Not } from "typeorm";
import { z } from "zod";
import { DOMAINS } from "../../core/records.ts";
import { personHashOf } from "../../formats/erasure/person-hash.ts";
import { Dataset } from "../datasets/dataset.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import type { Lab } from "../lab.ts";
import { LichessAccount } from "../lichess/lichess-account.ts";
import { Student } from "../students/student.ts";
import { belongingsIn, holdingOf } from "./belongings.ts";
import { Erasure, type Holding } from "./erasure.ts";
import type { ErasurePreview } from "./erasure-types.ts";
import { personExportPath } from "./export-routes.ts";
import { falloutOf } from "./fallout.ts";
import { limitsOf } from "./limits.ts";
import { scrubMentions } from "./mentions.ts";
import { type NamePattern, patternOf } from "./name-pattern.ts";
import { isShared, type Person, placesOf } from "./places.ts";
import { STOPPED } from "./purge-results.ts";
import { dropCheckpoints, inHand, rewind } from "./rewind.ts";
import { rosterKey } from "./tombstones.ts";
import { dropUploads, uploadsHolding } from "./uploads.ts";

const personSchema = z.object({
  studentId: z.uuid().optional(),
  name: z.string().trim().min(1).max(1000).optional(),
  domain: z.enum(DOMAINS).optional(),
  sparedDatasetIds: z.array(z.uuid()).max(1000).default([]),
});

/** The name itself lives no longer than the request. */
interface Subject extends Person {
  name: string;
  pattern: NamePattern | null;
  sparedIds: string[];
}

async function nameAndDomain(
  db: EntityManager,
  { studentId, name, domain }: z.infer<typeof personSchema>,
): Promise<Pick<Subject, "name" | "domain">> {
  if (name && domain && !studentId) return { name, domain };
  if (!studentId || name || domain)
    throw new Refusal("BAD_USER_INPUT", "Give either a student's id, or a name and a domain.");
  const { outsideName, datasetId } = found(await db.findOneBy(Student, { id: studentId }), "student");
  return { name: outsideName, domain: (await db.findOneByOrFail(Dataset, { id: datasetId })).domain };
}

async function subjectOf(db: EntityManager, input: object): Promise<Subject> {
  const request = validated(personSchema, input);
  const { name, domain } = await nameAndDomain(db, request);
  const personHash = personHashOf(await rosterKey(db), domain, name);
  return { name, domain, personHash, pattern: patternOf(name), sparedIds: request.sparedDatasetIds };
}

export async function previewErasure(lab: Lab, input: object): Promise<ErasurePreview> {
  const subject = await subjectOf(lab.db, input);
  const places = await placesOf(lab, subject, subject.sparedIds);
  const holdings: Holding[] = [];
  for (const place of places) {
    const { withdrawn } = await falloutOf(lab.db, place, isShared(place));
    holdings.push(await holdingOf(lab, place, await belongingsIn(lab, place), withdrawn));
  }
  // The search reads every table, so only those who ask for its findings wait for it.
  let searching: Promise<Pick<Erasure, "scrubbed" | "remaining">> | undefined;
  const mentions = (): NonNullable<typeof searching> =>
    (searching ??= subject.pattern
      ? scrubMentions(lab.db, subject.pattern)
      : Promise.resolve({ scrubbed: null, remaining: [] }));
  return {
    name: subject.name,
    domain: subject.domain,
    holdings,
    uploads: (await uploadsHolding(lab, subject, places)).flatMap(({ name }) => name ?? []),
    get scrubbed() {
      return mentions().then(({ scrubbed }) => scrubbed);
    },
    get outOfReach() {
      return mentions().then((found) => limitsOf(lab, { domain: subject.domain, ...found }, holdings));
    },
    exportPath: places.length > 0 ? personExportPath(subject, subject.sparedIds) : null,
    earlier: await lab.db.findOneBy(Erasure, { personHash: subject.personHash }),
  };
}

async function dropFromOptions(db: EntityManager, { name, domain, personHash, sparedIds }: Subject): Promise<void> {
  const key = await rosterKey(db);
  // A learner who is named after a file's path can have been asked for by the end of it.
  const isTheirs = (asked: string): boolean =>
    personHashOf(key, domain, asked) === personHash || name.endsWith(`/${asked}`);
  for (const { id, options } of await db.findBy(Dataset, { domain, id: Not(In(sparedIds)) })) {
    if (!options.studentNames?.some(isTheirs)) continue;
    const others = options.studentNames.filter((asked) => !isTheirs(asked));
    await db.update(Dataset, id, { options: { ...options, studentNames: others.length > 0 ? others : undefined } });
  }
}

/** An import that is under way has not been told of the new tombstone. */
async function restartImports(db: EntityManager, { domain }: Subject): Promise<void> {
  const unfinished = await db.sql<{ id: string }[]>`
    SELECT id FROM datasets WHERE domain = ${domain} AND "contentHash" IS NULL ORDER BY id FOR NO KEY UPDATE`;
  const datasetId = In(unfinished.map(({ id }) => id));
  await rewind(db, await db.findBy(Job, { datasetId, kind: "IMPORT", dispatchId: Not(IsNull()) }), "QUEUED", STOPPED);
}

/** A fetch that has not finished may hold games of theirs, as anyone's opponent. */
async function dropFromLichess(db: EntityManager, { name }: Subject): Promise<void> {
  await db.delete(LichessAccount, { username: name.toLowerCase() });
  const fetches = await db.findBy(Job, { kind: "FETCH_GAMES", status: Not("SUCCEEDED") });
  await dropCheckpoints(db, fetches);
  await rewind(db, inHand(fetches), "QUEUED", STOPPED);
}

/** Does all that needs the name, in one transaction. The eraser does the rest from the hash, now or after a restart. */
export async function beginErasure(lab: Lab, input: object, by: string): Promise<Erasure> {
  const subject = await subjectOf(lab.db, input);
  const { domain, personHash, pattern, sparedIds: sparedDatasetIds } = subject;
  const uploads = await uploadsHolding(lab, subject, await placesOf(lab, subject, sparedDatasetIds));
  const id = await lab.db.transaction(async (db) => {
    await db.sql`SELECT pg_advisory_xact_lock(hashtext('studentsim-lab erasures'))`;
    const underWay = await db.findOneBy(Erasure, { personHash, completedAt: IsNull() });
    if (underWay) return underWay.id;
    const fields = { domain, personHash, sparedDatasetIds, requestedBy: by, uploads: uploads.length, remaining: [] };
    const erasure = await db.save(db.create(Erasure, fields));
    await restartImports(db, subject);
    await dropUploads(
      db,
      uploads.map((upload) => upload.id),
    );
    await dropFromOptions(db, subject);
    if (domain === "chess") await dropFromLichess(db, subject);
    // The number keeps names that must be unique apart.
    if (pattern) await db.update(Erasure, erasure.id, await scrubMentions(db, pattern, `erased-${erasure.serial}`));
    return erasure.id;
  });
  lab.jobEvents.statusChanged([]);
  return lab.db.findOneByOrFail(Erasure, { id });
}
