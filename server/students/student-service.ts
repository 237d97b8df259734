import type { EntityManager } from "typeorm";
import { Student } from "./student.ts";

/** In the dataset's order, which seeds follow. */
export function studentsOf(db: EntityManager, datasetId: string): Promise<Student[]> {
  return db.find(Student, { where: { datasetId }, order: { serial: "ASC" } });
}
