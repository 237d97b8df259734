import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { TRACING_PROTOCOLS, type TracingSettings, tracingSettingsSchema } from "../../../core/tracing/settings.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { formatCount, formatTime } from "../../shared/display/format.ts";
import { Hash } from "../../shared/display/hash.tsx";
import { Link } from "../../shared/display/link.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { DataTable } from "../../shared/table/data-table.tsx";
import type { Tracing } from "./tracing.ts";

export function SetupView({ tracing }: { tracing: Tracing }): ReactNode {
  const { dataset } = tracing;
  const { answerLog: log } = dataset;
  const settings = tracing.settings as TracingSettings;
  return (
    <Stack>
      <Section title="What was run" description={TRACING_PROTOCOLS[settings.protocol]}>
        <Facts
          facts={{
            "Answer log": <Link href={routes.dataset(dataset.id)}>{dataset.name}</Link>,
            "Content hash": dataset.contentHash && <Hash value={dataset.contentHash} />,
            Students: log && formatCount(dataset.studentCount),
            Answers: log && formatCount(log.answers),
            Items: log && formatCount(log.items),
            Skills: log && formatCount(log.skills),
            Launched: formatTime(tracing.createdAt),
          }}
        />
      </Section>
      <Section title="Settings">
        <DataTable
          label="Settings"
          rows={tracingSettingsSchema.keyof().options}
          rowKey={String}
          columns={[
            { header: "Setting", narrow: true, cell: (name) => <code>{name}</code> },
            { header: "Value", narrow: true, numeric: true, cell: (name) => settings[name] },
            { header: "Meaning", cell: (name) => tracingSettingsSchema.shape[name].description },
          ]}
        />
      </Section>
    </Stack>
  );
}
