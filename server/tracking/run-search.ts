import { type Attribute, parseFilter, parseOrdering, type Subject } from "../../core/tracking/search.ts";
import { authorize, type Caller, callerWho, RUN_IS_IN_REACH } from "./caller.ts";
import type { RunSearch } from "./mlflow-requests.ts";
import { type RunSummary, SUMMARY } from "./run-service.ts";
import { endOfRun, statusOfRun } from "./run-status.ts";

const ATTRIBUTES: Record<Attribute, string> = {
  run_name: "run.name",
  status: `replace(${statusOfRun("run")}, 'SILENT', 'RUNNING')`,
  start_time: `run."startTime"::float8`,
  end_time: `(${endOfRun("run")})::float8`,
};

/** One more than a page, if there are more. A run that lacks a value meets no condition on it and sorts last. */
export async function searchRuns(caller: Caller, search: RunSearch): Promise<RunSummary[]> {
  const values: unknown[] = [caller.secretHash];
  const bind = (value: unknown): string => `$${values.push(value)}`;

  function sqlOf(subject: Subject): string {
    if (subject.of === "attribute") return ATTRIBUTES[subject.key];
    const key = `${bind(subject.key)}::text`;
    if (subject.of === "tag") return `run."tagValues" ->> ${key}`;
    if (subject.of === "param") return `run."paramValues" -> ${key} ->> -1`;
    // To PostgreSQL, NaN is greater than every number.
    return `nullif((run."latestPoints" -> ${key} ->> 2)::float8, 'NaN')`;
  }

  const conditions = [
    RUN_IS_IN_REACH,
    `run."experimentId" = ANY(${bind(search.experiment_ids)})`,
    // Deleting is for good here, so there are no deleted runs to find.
    String(search.run_view_type !== "DELETED_ONLY"),
    ...parseFilter(search.filter).map(({ subject, operator, value }) => `${sqlOf(subject)} ${operator} ${bind(value)}`),
  ];
  const order = search.order_by.map(parseOrdering).map((by) => `${sqlOf(by.subject)} ${by.direction} NULLS LAST`);
  const runs: RunSummary[] = await caller.db.query(
    `SELECT ${SUMMARY} FROM unnest(ARRAY(
       SELECT run.id FROM ${callerWho("read")}, tracked_runs run WHERE ${conditions.join(" AND ")}
       ORDER BY ${[...order, `run."startTime" DESC`, "run.serial DESC"].join(", ")}
       LIMIT ${bind(search.max_results + 1)} OFFSET ${bind(search.page_token)}
     )) WITH ORDINALITY AS page (id, place) JOIN tracked_runs run USING (id) ORDER BY place`,
    values,
  );
  if (runs.length === 0) await authorize(caller, "read");
  return runs;
}
