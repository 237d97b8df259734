import { Badge, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Notes } from "../../shared/display/notes.tsx";
import { isUnfinished } from "../../shared/display/status.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { RatingsByCondition } from "../study-results/ratings-table.tsx";
import { StudySummary } from "../study-results/study-summary.tsx";
import { AutomaticChecks, CheckContrasts, SideBySide } from "./check-sections.tsx";
import type { Training } from "./training.ts";

type Aspect = Training["comparison"]["aspects"][number];

function HumanRatings({ training: { study, status } }: { training: Training }): ReactNode {
  if (study) return <StudySummary study={study}>{(figures) => <RatingsByCondition {...figures} />}</StudySummary>;
  return (
    <Section
      title="Human ratings"
      description={
        isUnfinished(status)
          ? "None yet. A blind study is drafted when the last condition has been checked."
          : "None, as there is no study. A lead can draft one of any two conditions that have been checked."
      }
    />
  );
}

/** The first condition has no RL, and so differs in nearly everything. */
function Likeness({ aspect: { values } }: { aspect: Aspect }): ReactNode {
  const [, ...withRl] = values;
  if (new Set(values).size === 1) return <Badge color="gray">Same</Badge>;
  if (withRl.length > 1 && new Set(withRl).size === 1) return <Badge color="gray">Same under RL</Badge>;
  return <Badge color="indigo">Differs</Badge>;
}

function Aspects({ training: { conditions, comparison } }: { training: Training }): ReactNode {
  return (
    <Section title="What differs between the conditions">
      <DataTable
        label="How the conditions were trained"
        rows={comparison.aspects}
        rowKey={({ name }) => name}
        columns={[
          { header: "Aspect", cell: ({ name }) => name },
          ...conditions.map(({ name }, index) => ({ header: name, cell: ({ values }: Aspect) => values[index] })),
          {
            header: "Compared",
            numeric: true,
            cell: (aspect) => <Likeness aspect={aspect} />,
          },
        ]}
      />
    </Section>
  );
}

export function ComparisonView({ training, source }: { training: Training; source: QuerySource }): ReactNode {
  return (
    <>
      <SideBySide training={training}>
        <AutomaticChecks training={training} source={source} />
        <Stack miw={0}>
          <HumanRatings training={training} />
          <Section title="How to read the checks">
            <Notes notes={training.comparison.notes} />
          </Section>
        </Stack>
      </SideBySide>
      <Aspects training={training} />
      <CheckContrasts training={training} source={source} />
    </>
  );
}
