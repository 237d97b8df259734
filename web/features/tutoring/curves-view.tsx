import { useQuery } from "@apollo/client/react";
import { Group, SimpleGrid, Skeleton, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { groupBy } from "../../../core/collections.ts";
import { type CurvePoint, curvePlot } from "../../../core/plots/curve-plot.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { Figure } from "../../shared/plot/figure.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { ConditionLabel, conditionColor } from "./condition-label.tsx";
import type { Training } from "./training.ts";

const CURVES = graphql(`
  query TutorCurves($id: ID!) {
    tutorTraining(id: $id) { id conditions { id name trainJob { id curves { name steps values } } } }
  }
`);

type Point = CurvePoint & { curve: string };

const PANELS = [
  { curve: "reward", title: "Reward", meaning: "The mean over each step's rollouts." },
  { curve: "validation reward", title: "Validation reward", meaning: "On positions that are never trained on." },
  { curve: "move quality", title: "Move quality", meaning: "The reward before the gates." },
  { curve: "KL", title: "KL divergence", meaning: "How far the tutor has moved from its start." },
  { curve: "style gate", title: "Style gate", meaning: "1 lets the whole reward through." },
  { curve: "perception gate", title: "Perception gate", meaning: "Falls where false claims are suspected." },
  { curve: "loss", title: "Supervised loss", meaning: "The start that all conditions share." },
];
const POLL_INTERVAL_MS = 2000;

function Panels({ points }: { points: Point[] }): ReactNode {
  const curves = groupBy(points, ({ curve }) => curve);
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
      {PANELS.map(({ curve, title, meaning }) => {
        const own = curves.get(curve);
        return (
          own && (
            <div key={curve}>
              <Title order={3}>{title}</Title>
              <Text size="xs" c="dimmed">
                {meaning}
              </Text>
              <Figure label={`${title} by step, for each condition`} options={() => curvePlot(own)} />
            </div>
          )
        );
      })}
    </SimpleGrid>
  );
}

export function CurvesView({ training: { id, status, comparison, endpoint } }: { training: Training }): ReactNode {
  const variables = { id };
  const { data, error } = useQuery(CURVES, { variables, pollInterval: status === "RUNNING" ? POLL_INTERVAL_MS : 0 });
  if (!data?.tutorTraining) return error ? <Problem message={error.message} /> : <Skeleton h={240} data-loading />;
  const { conditions } = data.tutorTraining;
  const points = conditions.flatMap(({ name: series, trainJob }) =>
    trainJob.curves.flatMap(({ name: curve, steps, values }) =>
      steps.map((step, index) => ({ curve, series, color: conditionColor(series), step, value: values[index] })),
    ),
  );
  return (
    <FiguresSection
      title="By step"
      description="What each condition was rewarded with as it trained."
      provenance={comparison.provenance}
      source={{ query: CURVES, variables }}
    >
      {points.length === 0 ? (
        <EmptyState title="No curves yet">They appear when the supervised start begins to train.</EmptyState>
      ) : (
        <>
          <Group>
            {conditions.map(({ name }) => (
              <ConditionLabel key={name} condition={name} />
            ))}
          </Group>
          {endpoint && (
            <Caveat>Each condition has its own student here, so a higher curve is not a better tutor.</Caveat>
          )}
          <Panels points={points} />
        </>
      )}
    </FiguresSection>
  );
}
