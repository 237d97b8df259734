import { defineEnum } from "../graphql/decorators.ts";

export const Role = defineEnum("Role", "What a person or token may do.", {
  LEAD: "Everything.",
  VIEWER: "Reads results, under the students' pseudonyms.",
  ANNOTATOR: "Their own assignments and nothing else.",
});
export type Role = keyof typeof Role;

export const LEADS: readonly Role[] = ["LEAD"];
export const READERS: readonly Role[] = ["LEAD", "VIEWER"];
export const EVERY_ROLE: readonly Role[] = ["LEAD", "VIEWER", "ANNOTATOR"];
