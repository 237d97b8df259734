import { Button, Group } from "@mantine/core";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Section } from "../../shared/layout/page.tsx";
import { useIsLead } from "../../shared/session.ts";

export const EXPORTS = graphql("fragment Exports on DatasetExports { zip tarGz testRecords }");

export function DatasetExports({ paths }: { paths: ResultOf<typeof EXPORTS> | null }): ReactNode {
  if (!useIsLead() || !paths) return null;
  const downloads = {
    "Data folder (.zip)": paths.zip,
    "Data folder (.tar.gz)": paths.tarGz,
    "Test records (.jsonl)": paths.testRecords,
  };
  return (
    <Section
      title="Export"
      description="The data folder is in the StudentSim authors' layout. The test records are for a model of your own to answer. Students appear under their pseudonyms."
    >
      <Group gap="xs">
        {Object.entries(downloads).map(([label, path]) => (
          <Button
            key={label}
            component="a"
            href={path}
            download
            size="xs"
            variant="default"
            leftSection={<Download size={14} />}
          >
            {label}
          </Button>
        ))}
      </Group>
    </Section>
  );
}
