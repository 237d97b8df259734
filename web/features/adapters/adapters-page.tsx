"use client";

import type { ReactNode } from "react";
import { ListPage } from "../../shared/layout/page.tsx";
import { AdapterList } from "./adapter-list.tsx";

export function AdaptersPage(): ReactNode {
  return (
    <ListPage
      title="Adapters"
      description="Trained weights. Stage 1 learns from the pool, and stage 2 continues from it on one student."
    >
      <AdapterList />
    </ListPage>
  );
}
