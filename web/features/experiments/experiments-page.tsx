"use client";

import { Paper } from "@mantine/core";
import type { ReactNode } from "react";
import { Page } from "../../shared/layout/page.tsx";
import { LaunchButton } from "../launch/launch-button.tsx";
import { DemoStudyOffer } from "../studies/rate-yourself.tsx";
import { useMlflowLinks } from "../tracking/mlflow-links.ts";
import { DemoTutorsInTraining } from "../tutoring/demo-tutors.tsx";
import { ExperimentList } from "./experiment-list.tsx";

export function ExperimentsPage(): ReactNode {
  useMlflowLinks();
  return (
    <Page
      title="Experiments"
      description="Each compares simulators on one dataset. Figures are means over students, with 95% intervals."
      actions={<LaunchButton />}
    >
      <Paper p="md">
        <ExperimentList />
      </Paper>
      <DemoTutorsInTraining />
      <DemoStudyOffer />
    </Page>
  );
}
