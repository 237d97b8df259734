/** Fills a draft with responses, from files or from tutors. All of a batch is added, or none of it. */
import { randomUUID } from "node:crypto";
import type { EntityManager } from "typeorm";
import { splitSentences } from "../../core/studies/sentences.ts";
import type { TutorResponse } from "../../core/studies/study-files.ts";
import { insertAll } from "../database/row.ts";
import { refusalAt } from "../graphql/errors.ts";
import { Condition } from "./condition.ts";
import type { Study } from "./study.ts";
import { StudyItem } from "./study-item.ts";
import { positionKey, StudyPosition } from "./study-position.ts";

const MAX_ITEMS = 20_000;
const MAX_CONDITIONS = 20;

export interface NewResponse extends TutorResponse {
  condition: string;
  isSynthetic: boolean;
}

type Position = Omit<StudyPosition, "serial" | "createdAt">;

/** The id of each response's position. A position is known by its board and mistake, and its label must agree. */
async function addPositions(db: EntityManager, studyId: string, responses: NewResponse[]): Promise<string[]> {
  const stored: Position[] = await db.findBy(StudyPosition, { studyId });
  const byKey = new Map(stored.map((position) => [positionKey(position), position]));
  const labels = new Set(stored.map(({ label }) => label));
  const reserved = new Set(responses.map(({ positionId }) => positionId));
  let number = byKey.size;
  const freeLabel = (): string => {
    do number++;
    while (labels.has(`P${number}`) || reserved.has(`P${number}`));
    return `P${number}`;
  };

  const ids = responses.map((response) => {
    const known = byKey.get(positionKey(response));
    if (known) return known.id;
    const { fen, wrongMove, betterMove, isSynthetic } = response;
    const label = response.positionId ?? freeLabel();
    if (labels.has(label))
      throw refusalAt(response, `the position "${label}" has another board or wrong move elsewhere.`);
    const position = { id: randomUUID(), studyId, label, fen, wrongMove, betterMove, isSynthetic };
    labels.add(label);
    byKey.set(positionKey(response), position);
    return position.id;
  });
  await insertAll(db, StudyPosition, [...byKey.values()].slice(stored.length));
  return ids;
}

/** The id of each response's condition. Names are matched in any letter case. */
async function addConditions(
  db: EntityManager,
  studyId: string,
  responses: NewResponse[],
  source: string,
): Promise<string[]> {
  const byName = new Map((await db.findBy(Condition, { studyId })).map(({ id, name }) => [name.toLowerCase(), id]));
  const ids: string[] = [];
  for (const response of responses) {
    const name = response.condition;
    let id = byName.get(name.toLowerCase());
    if (!id) {
      if (byName.size === MAX_CONDITIONS)
        throw refusalAt(response, `a study can have ${MAX_CONDITIONS} conditions at most.`);
      id = randomUUID();
      byName.set(name.toLowerCase(), id);
      await db.insert(Condition, { id, studyId, name, source });
    }
    ids.push(id);
  }
  return ids;
}

/** A response that the study has already, word for word, is passed over. */
export async function addResponses(
  db: EntityManager,
  { id: studyId }: Study,
  responses: NewResponse[],
  source: string,
): Promise<void> {
  const positionIds = await addPositions(db, studyId, responses);
  const conditionIds = await addConditions(db, studyId, responses, source);
  const stored = await db.findBy(StudyItem, { studyId });
  const texts = new Map(stored.map((item) => [`${item.positionId} ${item.conditionId}`, item.sentences.join("")]));

  const items = responses.flatMap((response, index) => {
    const [positionId, conditionId] = [positionIds[index], conditionIds[index]];
    const earlier = texts.get(`${positionId} ${conditionId}`);
    if (earlier === response.guidance) return [];
    if (earlier !== undefined)
      throw refusalAt(response, `"${response.condition}" has another response to this position already.`);
    if (texts.size === MAX_ITEMS) throw refusalAt(response, `a study can have ${MAX_ITEMS} items at most.`);
    texts.set(`${positionId} ${conditionId}`, response.guidance);
    return [{ studyId, positionId, conditionId, mode: response.mode, sentences: splitSentences(response.guidance) }];
  });
  await insertAll(db, StudyItem, items);
}
