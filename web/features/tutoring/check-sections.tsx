import { Alert, SimpleGrid, Text } from "@mantine/core";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TEST_METHOD } from "../../../core/comparison/contrast-wording.ts";
import type { Check } from "../../../core/jobs/tutoring.ts";
import { CHECK_METHOD, CHECK_WORDING, onCheckScales } from "../../../core/tutoring/check-wording.ts";
import { Mean } from "../../shared/display/estimate.tsx";
import { Described } from "../../shared/table/columns.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { ContrastTable } from "../comparison/contrast-table.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import type { CheckedTraining } from "./checks.ts";

interface ChecksProps {
  training: CheckedTraining;
  source: QuerySource;
}

export function Confounds({ training }: { training: CheckedTraining }): ReactNode {
  const { confounds } = training.comparison;
  if (confounds.length === 0) return null;
  return (
    <Alert color="yellow" icon={<TriangleAlert />} title="The conditions differ in more than the reward's source">
      {confounds.map((confound) => (
        <Text key={confound} size="sm">
          {confound}
        </Text>
      ))}
    </Alert>
  );
}

/** Children go below the table. */
export function AutomaticChecks({ training, source, children }: ChecksProps & { children?: ReactNode }): ReactNode {
  const { conditions, comparison } = training;
  return (
    <FiguresSection
      title="Automatic checks"
      description={CHECK_METHOD}
      download={{ subject: "tutors", ids: [training.id], table: "checks" }}
      provenance={comparison.provenance}
      source={source}
    >
      <Text size="sm">{comparison.verdict}</Text>
      <DataTable<Check, never>
        label="Automatic checks"
        rows={Object.keys(CHECK_WORDING) as Check[]}
        rowKey={(check) => check}
        columns={[
          {
            header: "Check",
            cell: (check) => (
              <Described description={CHECK_WORDING[check].meaning}>{CHECK_WORDING[check].name}</Described>
            ),
          },
          ...conditions.map(({ name, checks }) => ({
            header: name,
            numeric: true,
            cell: (check: Check) => <Mean of={checks?.[check]} format={CHECK_WORDING[check].format} />,
          })),
        ]}
      />
      {children}
    </FiguresSection>
  );
}

/** Checks and ratings, next to each other on a screen that has room for all the conditions twice. */
export function SideBySide({ training, children }: { training: CheckedTraining; children: ReactNode }): ReactNode {
  const room = training.conditions.length > 2 ? "1320px" : "1080px";
  return (
    <SimpleGrid type="container" cols={{ base: 1, [room]: 2 }}>
      {children}
    </SimpleGrid>
  );
}

export function CheckContrasts({ training: { id, comparison }, source }: ChecksProps): ReactNode {
  const contrasts = onCheckScales(comparison.contrasts);
  if (contrasts.length === 0) return null;
  return (
    <FiguresSection
      title="Differences in the automatic checks"
      description={`Not ratings. ${TEST_METHOD}`}
      download={{ subject: "tutors", ids: [id], table: "tests" }}
      provenance={comparison.provenance}
      source={source}
    >
      <ContrastTable label="Differences in the automatic checks" contrasts={contrasts} />
    </FiguresSection>
  );
}
