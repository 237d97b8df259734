import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { formatBytes, formatCount, formatEnum } from "../../shared/display/format.ts";
import { Hash } from "../../shared/display/hash.tsx";
import { Notes } from "../../shared/display/notes.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { DOMAINS, unitsOf } from "../../shared/domains.ts";
import { Section } from "../../shared/layout/page.tsx";
import { Described } from "../../shared/table/columns.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import { QueryLink, type QuerySource } from "../../shared/table/query-link.tsx";

export const IMPORT = graphql(`
  fragment Import on Dataset {
    kind domain contentHash seed
    answerLog { items skills timeless }
    pool { singleTurn guided }
    sourceFiles { id name bytes sha256 }
    report { format read students trainRecords testRecords guidanceSources leakage notes skipped { reason count example } }
  }
`);

export function ImportReport({
  dataset,
  source,
}: {
  dataset: ResultOf<typeof IMPORT>;
  source: QuerySource;
}): ReactNode {
  const { report, pool, answerLog, contentHash, seed, sourceFiles } = dataset;
  const { learners, record } = DOMAINS[dataset.domain];
  const units = unitsOf(dataset.domain, report?.format ?? "");
  return (
    <>
      <Problem
        title="Test data has leaked, so scores on this dataset may be too high"
        message={report?.leakage.join("\n")}
      />
      {report && (
        <Section title="Import report" actions={<QueryLink label="the import report" source={source} />}>
          <Facts
            facts={{
              Format: report.format,
              [`${formatEnum(units)} kept`]: formatCount(report.read),
              Skipped: formatCount(report.skipped.reduce((total, { count }) => total + count, 0)),
              [`${formatEnum(learners)} in the files`]: formatCount(report.students),
              ...(answerLog
                ? {
                    Questions: formatCount(answerLog.items),
                    Skills: formatCount(answerLog.skills),
                    "Real times": answerLog.timeless ? "No" : "Yes",
                  }
                : {
                    [`Pool ${record}s`]: pool && formatCount(pool.singleTurn),
                    "Pool guided records": pool && formatCount(pool.guided),
                    [`Training ${record}s each, at least`]: formatCount(report.trainRecords),
                    [`Test ${record}s each, at least`]: formatCount(report.testRecords),
                    "Corrections from": report.guidanceSources.join(", ") || "No source",
                    Leakage: report.leakage.length > 0 ? "Found" : "None found",
                    Seed: seed,
                  }),
              "Content hash": contentHash && <Hash value={contentHash} />,
            }}
          />
          <Notes notes={report.notes} />
          {report.skipped.length > 0 && (
            <DataTable
              label="Skipped"
              rows={report.skipped}
              rowKey={({ reason }) => reason}
              columns={[
                {
                  header: "Skipped because of",
                  cell: ({ reason, example }) => (
                    <Described description={example && `First: ${example}`}>{reason}</Described>
                  ),
                },
                { header: "Count", numeric: true, cell: ({ count }) => formatCount(count) },
              ]}
            />
          )}
        </Section>
      )}
      {sourceFiles && sourceFiles.length > 0 && (
        <Section title="Source files" description="Only leads see these.">
          <DataTable
            label="Source files"
            rows={sourceFiles}
            rowKey={({ id }) => id}
            columns={[
              { header: "File", cell: ({ name }) => name },
              { header: "SHA-256", cell: ({ sha256 }) => <Hash value={sha256} /> },
              { header: "Size", numeric: true, cell: ({ bytes }) => formatBytes(bytes) },
            ]}
          />
        </Section>
      )}
    </>
  );
}
