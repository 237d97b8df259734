/** Finds a person in the datasets of a domain, from the hash of their name alone. */
import { type EntityManager, In, IsNull, Not } from "typeorm";
import { mayBeInPool, type RosterEntry } from "../../core/erasure/roster.ts";
import type { Domain } from "../../core/records.ts";
import { personHashOf } from "../../formats/erasure/person-hash.ts";
import { Dataset } from "../datasets/dataset.ts";
import { readJsonLines, streamJsonLines } from "../files/json-lines.ts";
import type { Lab } from "../lab.ts";
import type { Student } from "../students/student.ts";
import { studentsOf } from "../students/student-service.ts";
import { Roster } from "./roster.ts";
import { rosterKey } from "./tombstones.ts";

export type Store = Pick<Lab, "db" | "files">;

export interface Person {
  domain: Domain;
  personHash: string;
}

/** Each list has one member at most, unless names in the dataset differ only in case or spacing. */
export interface Place {
  dataset: Dataset;
  students: Student[];
  entries: RosterEntry[];
  /** In an answer log. */
  logged: { name: string; place: number }[];
}

/** Whether the pool or the answer log may hold them. */
export const isShared = ({ dataset, entries, logged }: Place): boolean =>
  dataset.pool ? mayBeInPool(entries) : logged.length > 0;

async function nameTest(db: EntityManager, { domain, personHash }: Person): Promise<(name: string) => boolean> {
  const key = await rosterKey(db);
  return (name) => personHashOf(key, domain, name) === personHash;
}

export async function asStudents(db: EntityManager, datasetId: string, person: Person): Promise<Student[]> {
  const isTheirs = await nameTest(db, person);
  return (await studentsOf(db, datasetId)).filter(({ outsideName }) => isTheirs(outsideName));
}

export async function placeIn({ db, files }: Store, dataset: Dataset, person: Person): Promise<Place> {
  const entries: RosterEntry[] = [];
  for (const { file } of await db.findBy(Roster, { datasetId: dataset.id })) {
    for await (const lines of streamJsonLines<RosterEntry>(files, file)) {
      entries.push(...lines.filter(({ personHash }) => personHash === person.personHash));
    }
  }
  const isTheirs = await nameTest(db, person);
  const names = dataset.answerLog ? await readJsonLines<string>(files, dataset.answerLog.names) : [];
  const logged = names.flatMap((name, place) => (isTheirs(name) ? { name, place } : []));
  return { dataset, students: await asStudents(db, dataset.id, person), entries, logged };
}

export async function placesOf(store: Store, person: Person, sparedIds: string[] = []): Promise<Place[]> {
  const where = { domain: person.domain, contentHash: Not(IsNull()), id: Not(In(sparedIds)) };
  const places: Place[] = [];
  for (const dataset of await store.db.find(Dataset, { where, order: { serial: "ASC" } })) {
    const place = await placeIn(store, dataset, person);
    if (place.students.length + place.entries.length + place.logged.length > 0) places.push(place);
  }
  return places;
}
