import { useQuery } from "@apollo/client/react";
import { Badge, Group, Paper, Skeleton, Text, VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { countOf, formatEnum } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { Status } from "../../shared/display/status.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { pageOf } from "../../shared/subjects.ts";
import { QueryLink } from "../../shared/table/query-link.tsx";
import { GraphView } from "../jobs/graph-view.tsx";

const LINEAGE = graphql(`
  query Lineage($id: ID!) {
    lineage(id: $id) { focus experimentsLeftOut nodes { key kind name detail status marks sources experimentId } }
  }
`);

type Lineage = NonNullable<ResultOf<typeof LINEAGE>["lineage"]>;
type Node = Lineage["nodes"][number];

const MARK_COLORS = { STALE: "yellow", WITHDRAWN: "red", REUSED: "indigo", ARCHIVED: "gray" };

function pageOfNode({ kind, key, experimentId }: Node): string | null {
  if (kind === "FILE" || kind === "PRIOR") return null;
  if (kind === "ADAPTERS") return experimentId && routes.experiment(experimentId, { tab: "adapters" });
  return pageOf({ kind, id: key });
}

function Card({ node, lineage }: { node: Node; lineage: Lineage }): ReactNode {
  const { key, kind, name, detail, status, marks, sources } = node;
  const href = pageOfNode(node);
  const isFocus = key === lineage.focus;
  const sourceNames = lineage.nodes.filter((each) => sources.includes(each.key)).map((each) => each.name);
  return (
    <Paper p={8} h="100%" aria-current={isFocus} bd={isFocus ? "1px solid var(--mantine-color-anchor)" : undefined}>
      <Text size="xs" c="dimmed">
        {formatEnum(kind)}
      </Text>
      <Text size="sm" fw={500} lineClamp={2} title={name} style={{ overflowWrap: "anywhere" }}>
        {href ? <Link href={href}>{name}</Link> : name}
      </Text>
      <Text size="xs" c="dimmed" truncate title={detail ?? undefined}>
        {detail}
      </Text>
      {sourceNames.length > 0 && <VisuallyHidden>From {sourceNames.join(", ")}</VisuallyHidden>}
      <Group gap={4}>
        {status && status !== "SUCCEEDED" && !marks.includes("WITHDRAWN") && <Status of={{ name, status }} />}
        {marks.map((mark) => (
          <Badge key={mark} color={MARK_COLORS[mark]}>
            {formatEnum(mark)}
          </Badge>
        ))}
      </Group>
    </Paper>
  );
}

/** For a file, dataset, experiment, adapter, run, tutor training or study. */
export function LineageSection({ id }: { id: string }): ReactNode {
  const { data, error } = useQuery(LINEAGE, { variables: { id } });
  const lineage = data?.lineage;
  if (lineage === null) return null;
  const leftOut = lineage?.experimentsLeftOut
    ? ` It leaves out ${countOf(lineage.experimentsLeftOut, "older experiment")}.`
    : "";
  return (
    <Section
      title="Lineage"
      description={`What this was made from, and what has been made from it.${leftOut}`}
      actions={<QueryLink label="the lineage" source={{ query: LINEAGE, variables: { id } }} />}
    >
      <Problem title="The lineage could not be loaded" message={error?.message} />
      {lineage ? (
        <GraphView
          nodes={lineage.nodes.map((node) => ({
            node,
            id: node.key,
            dependencies: node.sources.map((key) => ({ id: key })),
          }))}
          card={({ node }) => <Card node={node} lineage={lineage} />}
        />
      ) : (
        !error && <Skeleton h={120} data-loading />
      )}
    </Section>
  );
}
