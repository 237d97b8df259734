import type { VariablesOf } from "gql.tada";
import { graphql } from "../../shared/api/graphql.ts";
import { type NumberField, numberIn } from "../../shared/form/number-field.ts";

export const IMPORT_DATASET = graphql(`
  mutation ImportDataset($input: ImportDatasetInput!) { importDataset(input: $input) { id } }
`);

export interface LaunchValues {
  chooseBy: "count" | "name";
  studentCount: NumberField;
  /** One to a line, since names such as "Polgar, Judit" hold commas. */
  studentNames: string;
  trainRecords: NumberField;
  testRecords: NumberField;
  name: string;
  question: string;
  recipe: string;
  seed: NumberField;
}

export function importInput(values: LaunchValues, uploadIds: string[]): VariablesOf<typeof IMPORT_DATASET>["input"] {
  const studentNames = values.studentNames.split("\n").filter((name) => name.trim());
  return {
    uploadIds,
    name: values.name.trim() || undefined,
    ...(values.chooseBy === "name" ? { studentNames } : { studentCount: numberIn(values.studentCount) }),
    trainRecords: numberIn(values.trainRecords),
    testRecords: numberIn(values.testRecords),
    seed: numberIn(values.seed),
  };
}
