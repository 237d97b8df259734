import { DatasetLabels, ExperimentLabels, LabelResolver, RunLabels } from "../labels/label-resolver.ts";
import { StoredLabels } from "../labels/labels.ts";
import { LineageResolver } from "../lineage/lineage-resolver.ts";
import { RunTableResolver } from "../run-table/run-table-resolver.ts";
import { RunView } from "../run-table/run-view.ts";
import { SearchResolver } from "../search/search-resolver.ts";
import { AuditEvent } from "./audit-event.ts";
import { AuditResolver } from "./audit-resolver.ts";

export const AUDIT_ENTITIES = [AuditEvent, RunView, StoredLabels];
export const AUDIT_RESOLVERS = [
  AuditResolver,
  LabelResolver,
  ExperimentLabels,
  RunLabels,
  DatasetLabels,
  LineageResolver,
  RunTableResolver,
  SearchResolver,
] as const;
export { auditRoutes } from "./audit-routes.ts";
