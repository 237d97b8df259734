import type { VariablesOf } from "gql.tada";
import { graphql } from "../../shared/api/graphql.ts";
import { type NumberField, numberIn } from "../../shared/form/number-field.ts";
import type { Placement } from "../cluster/placement-fields.tsx";
import type { Inspection } from "./use-inspection.ts";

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
  synthetic: boolean;
  allowLeakage: boolean;
  name: string;
  question: string;
  /** Empty to train nothing. */
  recipe: string;
  priorIds: string[];
  /** Whether to train tutors too, where the domain and the recipe allow it. */
  tutors: boolean;
  /** Empty for the default. */
  protocol: string;
  seed: NumberField;
  placement: Placement;
}

export function importInput(
  values: LaunchValues,
  { request, found }: Inspection,
): VariablesOf<typeof IMPORT_DATASET>["input"] {
  const studentNames = values.studentNames.split("\n").filter((name) => name.trim());
  return {
    ...request,
    name: values.name.trim() || undefined,
    ...(values.chooseBy === "name" ? { studentNames } : { studentCount: numberIn(values.studentCount) }),
    ...(!found?.isAuthorsLayout && {
      trainRecords: numberIn(values.trainRecords),
      testRecords: numberIn(values.testRecords),
    }),
    synthetic: values.synthetic,
    allowLeakage: values.allowLeakage,
    seed: numberIn(values.seed),
  };
}
