import type { Enum } from "../../shared/api/graphql.ts";

export type Role = Enum<"Role">;

export const ROLES: { value: Role; label: string }[] = [
  { value: "VIEWER", label: "Viewer" },
  { value: "LEAD", label: "Lead" },
  { value: "ANNOTATOR", label: "Annotator" },
];

export const ROLE_MEANINGS =
  "Leads can do everything, viewers read results under pseudonyms, and annotators see only their own assignments.";
