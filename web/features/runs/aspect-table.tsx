import { Switch, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Hash } from "../../shared/display/hash.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import { QueryLink, type QuerySource } from "../../shared/table/query-link.tsx";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";

export const ASPECT = graphql("fragment Aspect on RunAspect { group name values differs }");
type Aspect = ResultOf<typeof ASPECT>;

interface AspectTableProps {
  title: string;
  /** Of the runs, in the order of the aspects' values. */
  names: string[];
  aspects: Aspect[];
  source: QuerySource;
}

function Value({ aspect: { values }, index }: { aspect: Aspect; index: number }): ReactNode {
  const value = values[index] ?? "–";
  if (/^[\da-f]{64}$/.test(value)) return <Hash value={value} />;
  return (
    <Text
      size="sm"
      fw={values[index] === values[0] ? undefined : 650}
      lineClamp={4}
      title={value}
      style={{ overflowWrap: "anywhere" }}
    >
      {value}
    </Text>
  );
}

/** What went into several runs. It opens on what differs. */
export function AspectTable({ title, names, aspects, source }: AspectTableProps): ReactNode {
  const isSeveral = names.length > 1;
  const showsAll = useUrlChoice("aspects", ["all"]) !== undefined || !isSeveral;
  const differing = aspects.filter(({ differs }) => differs);
  const rows = showsAll ? aspects : differing;
  return (
    <Section
      title={title}
      description={
        isSeveral &&
        `They differ in ${differing.length} of ${aspects.length} respects. Bold values differ from the first run’s.`
      }
      actions={
        <>
          {isSeveral && (
            <Switch
              size="xs"
              label="Show what is the same"
              checked={showsAll}
              onChange={() => updateUrl({ aspects: showsAll ? null : "all" })}
            />
          )}
          <QueryLink label={`“${title}”`} source={source} />
        </>
      }
    >
      {rows.length > 0 && (
        <DataTable
          label={title}
          rows={rows}
          rowKey={({ group, name }) => `${group} ${name}`}
          columns={[
            { header: "What", cell: ({ name }) => name },
            { header: "Part", cell: ({ group }) => group },
            ...names.map((header, index) => ({
              header,
              cell: (aspect: Aspect) => <Value aspect={aspect} index={index} />,
            })),
          ]}
        />
      )}
    </Section>
  );
}
