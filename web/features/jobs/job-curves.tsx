import { useQuery } from "@apollo/client/react";
import { SimpleGrid, Title } from "@mantine/core";
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { BY_STEP, MOST_DOTS } from "../../../core/plots/curve-plot.ts";
import { type Enum, graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatEnum } from "../../shared/display/format.ts";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { Figure } from "../../shared/plot/figure.tsx";
import { seriesColor } from "../../shared/plot/series.tsx";
import { QueryLink } from "../../shared/table/query-link.tsx";

const CURVES = graphql(`
  query JobCurves($id: ID!) { job(id: $id) { id curves { name steps values } } }
`);

type Curve = NonNullable<ResultOf<typeof CURVES>["job"]>["curves"][number];

function CurvePlot({ curve: { name, steps, values } }: { curve: Curve }): ReactNode {
  const position = { x: steps, y: values };
  return (
    <div>
      <Title order={3}>{formatEnum(name)}</Title>
      <Figure
        label={`${name} by step, most recently ${values.at(-1)?.toPrecision(3)}`}
        options={() => ({
          ...BY_STEP,
          marks: [
            Plot.line(steps, { ...position, stroke: seriesColor(0), tip: "x" }),
            steps.length <= MOST_DOTS ? Plot.dot(steps, { ...position, r: 2.5, fill: seriesColor(0) }) : null,
          ],
        })}
      />
    </div>
  );
}

export function JobCurves({
  id,
  provenance,
  pollInterval,
}: {
  id: string;
  provenance: Enum<"Provenance">;
  pollInterval: number;
}): ReactNode {
  const curves = useQuery(CURVES, { variables: { id }, pollInterval }).data?.job?.curves;
  if (!curves?.length) return null;
  return (
    <Section
      title="Curves"
      badges={<ProvenanceBadge provenance={provenance} />}
      actions={<QueryLink label="the curves" source={{ query: CURVES, variables: { id } }} />}
    >
      <SimpleGrid cols={{ base: 1, sm: Math.min(curves.length, 2) }} spacing="lg">
        {curves.map((curve) => (
          <CurvePlot key={curve.name} curve={curve} />
        ))}
      </SimpleGrid>
    </Section>
  );
}
