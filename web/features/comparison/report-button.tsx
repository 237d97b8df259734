import type { ReactNode } from "react";
import { reportPath } from "../../../core/reports/request.ts";
import type { Experiment } from "../experiments/experiment.ts";
import { DownloadButton } from "../serving/download-button.tsx";
import { useReportRequest } from "./comparison-choice.tsx";

/** The whole experiment as one HTML file, under the protocol and the reference that the page shows. */
export function ReportButton({ experiment }: { experiment: Experiment }): ReactNode {
  return <DownloadButton label="Report" path={reportPath(useReportRequest(experiment), "html")} />;
}
