/** What the `onnx` and `vllm` commands share. */
import { InputError } from "../../core/input-error.ts";
import type { Client } from "./client.ts";
import { COMPARISON_FIELDS, type Comparison, comparisonDocument, comparisonText } from "./comparison-report.ts";
import { print } from "./output.ts";

export async function readExperiment<Fields>(client: Client, id: string, fields: string): Promise<Fields> {
  const { experiment } = await client.query<{ experiment: Fields | null }>(
    `query ($id: ID!) { experiment(id: $id) { ${fields} } }`,
    { id },
  );
  if (!experiment) throw new InputError("There is no such experiment.");
  return experiment;
}

export async function printComparison(client: Client, experimentId: string, json?: boolean): Promise<void> {
  const fields = `comparison { ${COMPARISON_FIELDS} }`;
  const { comparison } = await readExperiment<{ comparison: Comparison }>(client, experimentId, fields);
  print(json, comparisonDocument(comparison), () => comparisonText(comparison));
}
