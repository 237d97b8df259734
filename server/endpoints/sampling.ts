/** Estimates read a few records of a few students, so that they are quick at any size. */
import type { LearnerRecord } from "../../core/records.ts";
import { Dataset } from "../datasets/dataset.ts";
import { requireRecords } from "../datasets/dataset-service.ts";
import { found, Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";

export const SAMPLED_STUDENTS = 5;
const SAMPLED_RECORDS = 50;

export function evenlySpaced<Item>(items: Item[], most: number): Item[] {
  const count = Math.min(items.length, most);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

export function sampleOfKind<Kind extends LearnerRecord<unknown>["kind"]>(
  records: LearnerRecord<unknown>[],
  kind: Kind,
): Extract<LearnerRecord<unknown>, { kind: Kind }>[] {
  const ofKind = records.filter((record): record is Extract<typeof record, { kind: Kind }> => record.kind === kind);
  return evenlySpaced(ofKind, SAMPLED_RECORDS);
}

export async function importedDataset({ db }: Lab, id: string): Promise<Dataset> {
  const dataset = found(await db.findOneBy(Dataset, { id }), "dataset");
  requireRecords(dataset);
  if (dataset.status === "SUCCEEDED") return dataset;
  throw new Refusal("CONFLICT", "The dataset's import has not succeeded yet.");
}
