"use client";

import type { ReactNode } from "react";
import { ListPage } from "../../shared/layout/page.tsx";
import { LaunchButton } from "../launch/launch-button.tsx";
import { ExperimentList } from "./experiment-list.tsx";

export function ExperimentsPage(): ReactNode {
  return (
    <ListPage
      title="Experiments"
      description="Each trains a simulator for every student and compares it with baselines. Figures are studentsim's means over students, with 95% intervals."
      actions={<LaunchButton />}
    >
      <ExperimentList />
    </ListPage>
  );
}
