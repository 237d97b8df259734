"use client";

import type { ReactNode } from "react";
import { ListPage } from "../../shared/layout/page.tsx";
import { StudentList } from "./student-list.tsx";

export function StudentsPage(): ReactNode {
  return (
    <ListPage
      title="Students"
      description="Learners go by pseudonyms here. Only leads see the names from the source files."
    >
      <StudentList />
    </ListPage>
  );
}
