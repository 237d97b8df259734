import { Button, Menu } from "@mantine/core";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { type ReportRequest, reportPath } from "../../../core/reports/request.ts";

const TABLE_FORMATS = [
  { format: "csv", name: "CSV" },
  { format: "markdown", name: "Markdown" },
  { format: "latex", name: "LaTeX" },
] as const;

/** Offers a table as files, and the whole comparison that it belongs to as a page. */
export function ExportMenu({ label, request }: { label: string; request: ReportRequest }): ReactNode {
  return (
    <Menu position="bottom-end" withinPortal={false} withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button
          size="xs"
          variant="default"
          fw={500}
          aria-label={`Export ${label}`}
          leftSection={<Download size={14} />}
        >
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {TABLE_FORMATS.map(({ format, name }) => (
          <Menu.Item key={format} component="a" href={reportPath(request, format)} download>
            {name}
          </Menu.Item>
        ))}
        <Menu.Item component="a" href={reportPath({ ...request, table: undefined }, "html")} download>
          Whole report, as HTML
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
