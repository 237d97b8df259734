import { useMutation, useQuery } from "@apollo/client/react";
import { Alert, Badge, Group } from "@mantine/core";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Link } from "../../shared/display/link.tsx";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";

const STALENESS = graphql(`
  query Staleness($id: ID!) { experiment(id: $id) { id dataset { id version newerVersion { id version } } } }
`);
const RETRAIN = graphql("mutation RetrainOnLatestVersion($id: ID!) { retrainOnLatestVersion(id: $id) { id } }");

export function StaleBadge({ isStale }: { isStale: boolean }): ReactNode {
  if (!isStale) return null;
  return (
    <Badge component="span" color="yellow" title="Its dataset has a newer version">
      Stale
    </Badge>
  );
}

/** Draws nothing while the experiment's dataset is the latest version. */
export function StaleNotice({ experimentId }: { experimentId: string }): ReactNode {
  const router = useRouter();
  const isLead = useIsLead();
  const variables = { id: experimentId };
  const dataset = useQuery(STALENESS, { variables }).data?.experiment?.dataset;
  const [retrain] = useMutation(RETRAIN, {
    variables,
    onCompleted: ({ retrainOnLatestVersion: { id } }) => router.push(routes.experiment(id)),
  });
  if (!dataset?.newerVersion) return null;
  const { id, version } = dataset.newerVersion;
  return (
    <Alert color="yellow" py="xs" role="note">
      <Group justify="space-between" gap="xs">
        <span>
          <b>Stale.</b> This comes from version {dataset.version} of its dataset, and{" "}
          <Link href={routes.dataset(id)}>version {version}</Link> has newer records.
        </span>
        {isLead && <ActionButton label={`Train again on version ${version}`} onClick={retrain} />}
      </Group>
    </Alert>
  );
}
