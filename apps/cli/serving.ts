import type { Client } from "./client.ts";
import { COMPARISON_FIELDS, type Comparison, comparisonDocument, comparisonText } from "./comparison-report.ts";
import { print } from "./output.ts";

export async function printComparison(client: Client, experimentId: string, json?: boolean): Promise<void> {
  const fields = `comparison { ${COMPARISON_FIELDS} }`;
  const { comparison } = await client.read<{ comparison: Comparison }>("experiment", experimentId, fields);
  print(json, comparisonDocument(comparison), () => comparisonText(comparison));
}
