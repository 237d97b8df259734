"use client";

import type { ReactNode } from "react";
import { ListPage } from "../../shared/layout/page.tsx";
import { NewTracingButton, TracingList } from "./tracing-list.tsx";

export function TracingsPage(): ReactNode {
  return (
    <ListPage
      title="Knowledge tracing"
      description="Models that predict whether a student will be right, each tested on students whom it has not seen."
      actions={<NewTracingButton />}
    >
      <TracingList />
    </ListPage>
  );
}
