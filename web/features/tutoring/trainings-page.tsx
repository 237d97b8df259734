"use client";

import type { ReactNode } from "react";
import { ListPage } from "../../shared/layout/page.tsx";
import { TrainingList, TrainTutorsButton } from "./training-list.tsx";

export function TrainingsPage(): ReactNode {
  return (
    <ListPage
      title="Tutors"
      description="Each training makes chess tutors from one start, checks them on held-out mistakes and drafts their blind study."
      actions={<TrainTutorsButton />}
    >
      <TrainingList />
    </ListPage>
  );
}
