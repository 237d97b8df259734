import { ColorSwatch, Group } from "@mantine/core";
import type { ReactNode } from "react";

const SERIES_COLORS = 9;

export function seriesColor(index: number): string {
  return `var(--series-${index % SERIES_COLORS})`;
}

export function SeriesLabel({ color, children }: { color: string; children: ReactNode }): ReactNode {
  return (
    <Group component="span" gap={8} wrap="nowrap" display="inline-flex">
      <ColorSwatch component="span" color={color} size={10} withShadow={false} />
      {children}
    </Group>
  );
}
