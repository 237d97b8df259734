import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { LinkButton } from "../../shared/display/link.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";

export function LaunchButton({ datasetId }: { datasetId?: string }): ReactNode {
  if (!useIsLead()) return null;
  return (
    <LinkButton
      href={datasetId ? routes.newExperimentOn(datasetId) : routes.newExperiment}
      leftSection={<Plus size={14} />}
    >
      New experiment
    </LinkButton>
  );
}

/** The empty state of every list that an experiment fills. */
export function NothingLaunched({ title, datasetId }: { title: string; datasetId?: string }): ReactNode {
  return (
    <EmptyState title={title} action={<LaunchButton datasetId={datasetId} />}>
      {useIsLead()
        ? "An experiment turns files of chess games, math answers or essays into a simulator for each student, and compares those with baselines."
        : "Ask a lead to launch an experiment, and this list will fill."}
    </EmptyState>
  );
}
