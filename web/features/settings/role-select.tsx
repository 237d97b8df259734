import { NativeSelect, type NativeSelectProps } from "@mantine/core";
import type { ReactNode } from "react";
import type { Enum } from "../../shared/api/graphql.ts";

export type Role = Enum<"Role">;

const ROLES: { value: Role; label: string }[] = [
  { value: "VIEWER", label: "Viewer" },
  { value: "LEAD", label: "Lead" },
  { value: "ANNOTATOR", label: "Annotator" },
];

export const ROLE_MEANINGS =
  "Leads can do everything, viewers read results under pseudonyms, and annotators see only their own assignments.";

export function RoleSelect(props: NativeSelectProps): ReactNode {
  return <NativeSelect label="Role" description={ROLE_MEANINGS} data={ROLES} {...props} />;
}
