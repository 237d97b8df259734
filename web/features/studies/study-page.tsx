"use client";

import { Badge, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatTime } from "../../shared/display/format.ts";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { UrlTabs } from "../../shared/layout/url-tabs.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { LocalList } from "../../shared/table/local-list.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { Disagreements } from "../study-results/disagreements.tsx";
import { RatingList } from "../study-results/rating-list.tsx";
import { ResultsView } from "../study-results/results-view.tsx";
import { Annotators } from "./annotators.tsx";
import { Conditions } from "./conditions.tsx";
import { Items } from "./items.tsx";
import { Plan } from "./plan.tsx";
import { StudyProgress } from "./progress.tsx";
import { Rubric } from "./rubric.tsx";
import { Settings } from "./settings.tsx";
import { STUDY, type Study } from "./study.ts";
import { StudyActions } from "./study-actions.tsx";
import { StateBadge } from "./study-state.tsx";

interface StudyProps {
  study: Study;
  source: QuerySource;
}

function EventLog({ study, source }: StudyProps): ReactNode {
  return (
    <Section title="Log" description="What leads have done since the study was a draft. It cannot be changed.">
      <LocalList
        label="events"
        scope="events"
        source={source}
        rows={study.events}
        rowKey={({ id }) => id}
        columns={[
          {
            header: "When",
            value: ({ createdAt }) => createdAt,
            cell: ({ createdAt }) => formatTime(createdAt),
          },
          { header: "Who", value: ({ actor }) => actor, cell: ({ actor }) => actor },
          { header: "What", value: ({ action }) => action, cell: ({ action }) => action },
        ]}
        empty={<EmptyState title="Nothing yet">The log starts when the study opens.</EmptyState>}
      />
    </Section>
  );
}

function StudyTabs({ study, source }: StudyProps): ReactNode {
  const isLead = useIsLead();
  const { isUnblinded } = study;
  const isDraft = study.state === "DRAFT";
  const responses = (
    <Stack>
      <Conditions study={study} />
      {(isUnblinded || (isDraft && isLead)) && study.conditions.length > 0 && <Items study={study} />}
    </Stack>
  );
  const progress = (
    <Stack>
      {!isDraft && <StudyProgress study={study} />}
      {isLead && <Annotators study={study} />}
    </Stack>
  );
  const design = (
    <Stack>
      <Settings study={study} />
      <Rubric study={study} />
      <Plan study={study} />
    </Stack>
  );
  const tabs = [
    isUnblinded && { key: "results", label: "Results", content: <ResultsView study={study} /> },
    isUnblinded && { key: "disagreements", label: "Disagreements", content: <Disagreements study={study} /> },
    isUnblinded && { key: "ratings", label: "Ratings", content: <RatingList study={study} /> },
    !isDraft && { key: "progress", label: "Progress", content: progress },
    { key: "responses", label: "Responses", content: responses },
    { key: "design", label: "Design", content: design },
    isDraft && isLead && { key: "annotators", label: "Annotators", content: progress },
    !isDraft && { key: "log", label: "Log", content: <EventLog study={study} source={source} /> },
  ];
  return <UrlTabs tabs={tabs.filter((tab) => tab !== false)} />;
}

export function StudyPage(): ReactNode {
  const isLead = useIsLead();
  return (
    <Detail query={STUDY}>
      {(study, source) => (
        <Page
          title={study.name}
          parent={{ label: "Studies", href: routes.studies }}
          badges={
            <>
              <StateBadge state={study.state} />
              {study.hasSyntheticPositions && <ProvenanceBadge provenance="SYNTHETIC" />}
              {study.unblindedEarlyAt && <Badge color="red">Unblinded early</Badge>}
            </>
          }
          actions={isLead && <StudyActions study={study} />}
        >
          <StudyTabs study={study} source={source} />
        </Page>
      )}
    </Detail>
  );
}
