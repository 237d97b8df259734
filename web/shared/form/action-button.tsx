import { Button } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import type { ReactNode } from "react";
import { useAction } from "../api/use-action.ts";

export function reportFailure(error: Error): void {
  notifications.show({ color: "red", message: error.message, closeButtonProps: { "aria-label": "Dismiss" } });
}

/** Changes something at one click. A refusal comes as a notification. */
export function ActionButton({ label, onClick }: { label: string; onClick: () => Promise<unknown> }): ReactNode {
  const { run, pending } = useAction(() => onClick().catch(reportFailure));
  return (
    <Button variant="default" size="xs" loading={pending} onClick={() => run()}>
      {label}
    </Button>
  );
}
