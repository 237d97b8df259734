import { useMutation, useQuery } from "@apollo/client/react";
import { Skeleton } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { formatBytes } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { Section } from "../../shared/layout/page.tsx";

const STORAGE = graphql("query Storage { storage { uploadBytes outputBytes databaseBytes } }");
const RECLAIM = graphql("mutation ReclaimSpace { reclaimSpace }");

export function Storage(): ReactNode {
  const { data, error } = useQuery(STORAGE);
  const [reclaim, { data: reclaimed }] = useMutation(RECLAIM);
  return (
    <Section
      title="Disk space"
      description="Files go when their owner is deleted, but the database keeps the room that its rows took. Reclaiming rewrites it, and other requests wait meanwhile."
      actions={<ActionButton label="Reclaim space" onClick={reclaim} />}
    >
      <Problem message={error?.message} />
      {data ? (
        <Facts
          facts={{
            Uploads: formatBytes(data.storage.uploadBytes),
            "Records, weights and predictions": formatBytes(data.storage.outputBytes),
            Database: formatBytes(data.storage.databaseBytes),
            "Freed just now": reclaimed && formatBytes(reclaimed.reclaimSpace),
          }}
        />
      ) : (
        !error && <Skeleton h={40} data-loading />
      )}
    </Section>
  );
}
