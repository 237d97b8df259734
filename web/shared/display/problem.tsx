import { Alert, type AlertProps } from "@mantine/core";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

const KEEP_LINES = { message: { whiteSpace: "pre-wrap", overflowWrap: "anywhere" } } as const;

/** Draws nothing without a message. */
export function Problem({ message, ...alert }: AlertProps & { message: string | null | undefined }): ReactNode {
  if (!message) return null;
  return (
    <Alert color="red" icon={<CircleAlert />} styles={KEEP_LINES} {...alert}>
      {message}
    </Alert>
  );
}
