import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import { SeriesLabel } from "../../shared/plot/series.tsx";
import { modelColor } from "./tracing.ts";

export function ModelLabel({ model }: { model: string }): ReactNode {
  return <SeriesLabel color={modelColor(model)}>{model}</SeriesLabel>;
}

export function ModelLegend({ models }: { models: string[] }): ReactNode {
  return (
    <Group gap="md" style={{ rowGap: 4 }} justify="center" fz="xs">
      {models.map((model) => (
        <ModelLabel key={model} model={model} />
      ))}
    </Group>
  );
}
