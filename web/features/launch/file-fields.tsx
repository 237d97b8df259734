import { Checkbox, NativeSelect, Text } from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import type { ReactNode } from "react";
import { Link } from "../../shared/display/link.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { DOMAIN_FILTER, DOMAIN_KEYS, DOMAINS } from "../../shared/domains.ts";
import { routes } from "../../shared/routes.ts";
import { FileDrop } from "../../shared/upload/file-drop.tsx";
import type { Uploads } from "../../shared/upload/use-uploads.ts";
import { ColumnMapping } from "./column-mapping.tsx";
import type { LaunchValues } from "./launch-values.ts";
import type { Inspection } from "./use-inspection.ts";

interface FileFieldsProps {
  form: UseFormReturnType<LaunchValues>;
  uploads: Uploads;
  inspection: Inspection;
}

const FORMATS = [
  ...Object.values(DOMAINS).map(({ name, formats }) => `${name}: ${formats}.`),
  "Or a data folder of the StudentSim authors', as an archive. Any of them may be compressed.",
].join(" ");

export function FileFields({ form, uploads, inspection }: FileFieldsProps): ReactNode {
  const { request, found, mapped, problem, override } = inspection;
  const domain = request.domain ?? found?.domain;
  return (
    <>
      <FileDrop uploads={uploads} holding="learners'" formats={FORMATS} />
      <Problem message={problem} />
      {(found || problem) && (
        <>
          <NativeSelect
            label="Domain"
            description={request.domain ? "Your choice" : "Told from the files"}
            maw={240}
            data={[...(domain ? [] : [{ value: "", label: "Choose…" }]), ...DOMAIN_FILTER.choices]}
            value={domain ?? ""}
            onChange={({ currentTarget }) =>
              override({ domain: DOMAIN_KEYS.find((key) => key === currentTarget.value) })
            }
          />
          {found?.isOnlyAnswerLog && (
            <Text size="sm">
              This looks like an answer log: it says right or wrong, and a simulator needs the answers themselves.
              Choose their column below, or <Link href={routes.newTracing}>trace knowledge</Link> on it.
            </Text>
          )}
          {found?.table && (
            <ColumnMapping
              proposed={found.table}
              mapped={mapped ?? found.table}
              usualFields={["key", "time"]}
              columns={request.columns ?? {}}
              onChange={(columns) => override({ domain: request.domain, columns })}
            />
          )}
          <Checkbox
            label="Synthetic"
            description="The records were generated. Every figure on them will say so."
            {...form.getInputProps("synthetic", { type: "checkbox" })}
          />
        </>
      )}
    </>
  );
}
