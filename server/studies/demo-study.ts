import { type EntityManager, In } from "typeorm";
import { syntheticMistakes } from "../../seeds/demo-cohort.ts";
import { Tutor } from "../tutors/tutor.ts";
import { addTutorResponses } from "./item-service.ts";
import { createStudy, moveStudy } from "./study-service.ts";

const POSITIONS = 8;

/** Open and unrated: every rating that it ever holds is a person's. */
export function createDemoStudy(db: EntityManager, experimentId: string): Promise<void> {
  return db.transaction(async (transaction) => {
    const study = await createStudy(transaction, { name: "Demo study on synthetic positions", experimentId }, true);
    const mistakes = syntheticMistakes(POSITIONS, study.seed).map((mistake) => ({ ...mistake, isSynthetic: true }));
    const where = { mode: In(["error_remediation", "strategic", "socratic"]) };
    for (const tutor of await transaction.find(Tutor, { where, order: { serial: "ASC" } })) {
      await addTutorResponses(transaction, study, tutor, mistakes);
    }
    await moveStudy(transaction, study.id, "OPEN", "The demo", true);
  });
}
