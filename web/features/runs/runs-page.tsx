"use client";

import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { LinkButton } from "../../shared/display/link.tsx";
import { ListPage } from "../../shared/layout/page.tsx";
import { runRoute } from "../../shared/subjects.ts";
import { DataTable, type Sort } from "../../shared/table/data-table.tsx";
import { ListFrame } from "../../shared/table/list-frame.tsx";
import { useListState } from "../../shared/table/list-state.ts";
import { SelectionBar, useSelection } from "../../shared/table/selection.tsx";
import { PAGE_INFO, useConnection } from "../../shared/table/use-connection.ts";
import { updateUrl, useAddress } from "../../shared/url-state.ts";
import { BulkLabels } from "../labels/bulk-labels.tsx";
import { ARCHIVED_FILTER } from "../labels/labels.tsx";
import { NothingLaunched } from "../launch/launch-button.tsx";
import { ChosenRuns } from "./chosen-runs.tsx";
import { ColumnPicker } from "./column-picker.tsx";
import { RUN_COLUMNS, RUN_ROW, tableColumns } from "./run-columns.tsx";
import { SavedViews, type View } from "./saved-views.tsx";
import { WhereField } from "./where-field.tsx";

const RUNS = graphql(
  `query Runs($filter: EvaluationRunFilter, $orderBy: String, $first: Int, $after: String, $last: Int, $before: String) {
    evaluationRuns(filter: $filter, orderBy: $orderBy, first: $first, after: $after, last: $last, before: $before) {
      nodes { ...RunRow } totalCount pageInfo { ...Paging }
    }
  }`,
  [RUN_ROW, PAGE_INFO],
);

const DEFAULT_COLUMNS = "experiment,status,provenance,metrics.fidelity,metrics.responsiveness,tags,created";
const PAGE_SIZE = 25;

/** An empty parameter would bring the defaults back, so the simulator's name, which always shows, leads the list. */
const columnsParameter = (names: string[]): string => ["name", ...names].join(",");

function RunsTable(): ReactNode {
  const list = useListState(undefined, [ARCHIVED_FILTER], ["where"]);
  const selection = useSelection();
  const available = useQuery(RUN_COLUMNS).data?.runColumns ?? [];
  const sort: Sort<string> = {
    by: list.get("by") ?? "created",
    direction: list.get("direction") === "ASC" ? "ASC" : "DESC",
  };
  const view: View = {
    columns: [...new Set((list.get("columns") ?? DEFAULT_COLUMNS).split(","))].filter((name) => name !== "name"),
    search: list.search,
    where: list.get("where") ?? "",
    orderBy: `${sort.by} ${sort.direction}`,
    archived: list.chosen(ARCHIVED_FILTER) ?? "HIDDEN",
  };
  const { search, where, archived, orderBy } = view;
  const variables = { filter: { search: search || undefined, where: where || undefined, archived }, orderBy };
  const { rows, ...frame } = useConnection({ query: RUNS, variables, list, pageSize: PAGE_SIZE });

  function open(saved?: View): void {
    const [by, direction = "ASC"] = saved?.orderBy.split(/\s+/) ?? [];
    list.change({
      by,
      direction: by && direction.toUpperCase(),
      columns: saved && columnsParameter(saved.columns),
      search: saved?.search,
      where: saved?.where,
      archived: saved?.archived === "HIDDEN" ? null : saved?.archived,
    });
  }

  return (
    <ListPage
      title="Runs"
      description="Every evaluation of a simulator, across experiments. Figures are means over students, with 95% intervals. Choose runs to compare them."
      actions={<SavedViews view={view} onOpen={open} />}
    >
      <ListFrame
        label="runs"
        list={list}
        empty={<NothingLaunched title="No runs yet" />}
        controls={
          <>
            <WhereField columns={available} where={where} onChange={(text) => list.change({ where: text })} />
            <ColumnPicker
              available={available.filter(({ name }) => name !== "name")}
              chosen={view.columns}
              onChange={(names) => updateUrl({ columns: columnsParameter(names) })}
            />
          </>
        }
        {...frame}
      >
        <DataTable
          label="runs"
          columns={tableColumns(view.columns.flatMap((name) => available.filter((column) => column.name === name)))}
          rows={rows}
          rowKey={({ id }) => id}
          rowName={({ name, experiment }) => `${name} of ${experiment.name}`}
          selection={selection}
          sort={sort}
          onSort={list.change}
        />
        <SelectionBar
          selection={selection}
          actions={(ids, clear) => (
            <>
              {ids.length > 1 && <LinkButton href={runRoute(...ids)}>Compare</LinkButton>}
              <BulkLabels ids={ids} onArchived={clear} />
            </>
          )}
        />
      </ListFrame>
    </ListPage>
  );
}

export function RunsPage(): ReactNode {
  const chosen = useAddress().get("compare");
  return chosen ? <ChosenRuns ids={[...new Set(chosen.split(","))]} /> : <RunsTable />;
}
