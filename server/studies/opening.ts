/** What is checked and made when a study stops being a draft. */
import type { EntityManager } from "typeorm";
import { Random } from "../../core/random.ts";
import { writeAttentionCheck } from "../../core/studies/attention-check.ts";
import { findGiveaways, type Giveaway } from "../../core/studies/giveaways.ts";
import { insertAll } from "../database/row.ts";
import { Refusal } from "../graphql/errors.ts";
import { Condition } from "./condition.ts";
import type { Study } from "./study.ts";
import { StudyItem } from "./study-item.ts";

const MAX_ATTENTION_CHECKS = 200;

const itemsOf = (db: EntityManager, study: Study): Promise<StudyItem[]> =>
  db.find(StudyItem, { where: { studyId: study.id }, order: { serial: "ASC" } });

/** Means over different positions would compare the positions as much as the tutors. */
export async function imbalanceOf(db: EntityManager, { id: studyId }: Study): Promise<string | null> {
  const conditions = await db.countBy(Condition, { studyId });
  if (conditions < 2) return "A study needs responses from at least two conditions.";
  const [gap] = await db.sql<{ label: string; name: string; missing: number }[]>`
    SELECT position.label, condition.name, count(*) OVER () AS missing
    FROM study_positions position JOIN conditions condition USING ("studyId")
    LEFT JOIN study_items item ON item."positionId" = position.id AND item."conditionId" = condition.id
    WHERE position."studyId" = ${studyId} AND item.id IS NULL ORDER BY position.serial LIMIT 1`;
  if (!gap) return null;
  const advice = "Add them, or drop the incomplete positions.";
  return `"${gap.name}" has no response for position ${gap.label} (missing in all: ${gap.missing}). ${advice}`;
}

export async function requireComparable(db: EntityManager, study: Study): Promise<void> {
  const imbalance = await imbalanceOf(db, study);
  if (imbalance) throw new Refusal("CONFLICT", imbalance);
}

export async function studyGiveaways(db: EntityManager, study: Study): Promise<Giveaway[]> {
  const names = new Map((await db.findBy(Condition, { studyId: study.id })).map(({ id, name }) => [id, name]));
  const responses = (await itemsOf(db, study)).flatMap(({ id, conditionId, sentences }) => {
    const condition = names.get(conditionId ?? "");
    return condition ? [{ id, condition, guidance: sentences.join("") }] : [];
  });
  return findGiveaways(responses, [
    { where: "the study's name", text: study.name },
    { where: "the instructions", text: study.instructions },
    { where: "the student profile", text: study.studentProfile },
    ...study.rubric.map(({ name, question, anchors }) => ({
      where: `the scale ${name}`,
      text: [name, question, ...anchors].join("\n"),
    })),
  ]);
}

/** Adds the attention checks, and numbers the items. */
export async function prepareItems(db: EntityManager, study: Study): Promise<void> {
  const { id: studyId, attentionCheckEvery, rubric, seed } = study;
  const items = await itemsOf(db, study);
  const random = new Random(seed, "attention checks");
  const length = attentionCheckEvery
    ? Math.min(Math.ceil(items.length / attentionCheckEvery), MAX_ATTENTION_CHECKS)
    : 0;
  const checks = Array.from({ length }, () => ({
    studyId,
    positionId: random.pick(items).positionId,
    ...writeAttentionCheck(rubric, random),
  }));
  await insertAll(db, StudyItem, checks);
  await db.sql`
    UPDATE study_items item SET number = numbered.number
    FROM (SELECT id, row_number() OVER (ORDER BY serial) AS number FROM study_items WHERE "studyId" = ${studyId}) numbered
    WHERE item.id = numbered.id`;
}
