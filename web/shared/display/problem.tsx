import { Alert, type AlertProps, Box } from "@mantine/core";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

const KEEP_LINES = { message: { whiteSpace: "pre-wrap", overflowWrap: "anywhere" } } as const;

interface ProblemProps extends AlertProps {
  message: string | null | undefined;
  /** A control that may mend it. */
  remedy?: ReactNode;
}

/** Draws nothing without a message. */
export function Problem({ message, remedy, ...alert }: ProblemProps): ReactNode {
  if (!message) return null;
  return (
    <Alert color="red" icon={<CircleAlert />} styles={KEEP_LINES} {...alert}>
      {message}
      {remedy && <Box mt="xs">{remedy}</Box>}
    </Alert>
  );
}
