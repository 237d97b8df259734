import type { ReactNode } from "react";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { useIsLead } from "../../shared/session.ts";
import { Preview } from "./preview.tsx";

export function StudentDataActions({ studentId }: { studentId: string }): ReactNode {
  if (!useIsLead()) return null;
  return (
    <DialogButton label="Export or erase" title="What is held about this person" wide>
      {() => <Preview person={{ studentId }} />}
    </DialogButton>
  );
}
