import type { EntityManager } from "typeorm";
import type { DomainRules } from "../../core/domains/domain.ts";
import { readJsonLines } from "../files/json-lines.ts";
import type { Lab } from "../lab.ts";
import { Student } from "./student.ts";

/** In the dataset's order, which seeds follow. */
export function studentsOf(db: EntityManager, datasetId: string): Promise<Student[]> {
  return db.find(Student, { where: { datasetId }, order: { serial: "ASC" } });
}

export async function profileOf({ files }: Lab, rules: DomainRules<unknown>, { train }: Student): Promise<string> {
  return rules.profile(await readJsonLines(files, train.file));
}
