import { ColorSwatch, Group } from "@mantine/core";
import type { ReactNode } from "react";

export { seriesColor } from "../../../core/plots/series.ts";

export function SeriesLabel({ color, children }: { color: string; children: ReactNode }): ReactNode {
  return (
    <Group component="span" gap={8} wrap="nowrap" display="inline-flex" data-series>
      <ColorSwatch component="span" color={color} size={10} withShadow={false} />
      {children}
    </Group>
  );
}
