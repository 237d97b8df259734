import type { Row, RowClass } from "../database/row.ts";
import { BY_CREATION, BY_NAME, defineList, type Filter, type List, oneOf } from "../graphql/list.ts";
import { JobStatus } from "./job-status.ts";

/** A list of named things whose jobs give them a status, the latest first. `status` is SQL. */
export function defineJobGroupList<Entity extends Row>(
  entity: RowClass<Entity>,
  status: string,
  filters: Record<string, Filter>,
): List<Entity> {
  return defineList(entity, {
    filters: { ...filters, status: oneOf(status, JobStatus, "Only those with one of these statuses.") },
    sorts: {
      CREATED_AT: BY_CREATION,
      NAME: BY_NAME,
      STATUS: { sql: status, description: "By the name of the status." },
    },
    defaultSort: { by: "CREATED_AT", direction: "DESC" },
  });
}
