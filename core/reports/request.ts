/** What can be exported, and where it is served. */

export const REPORT_SUBJECTS = ["experiment", "runs", "overview", "sweep", "tracing", "tutors", "study"] as const;
export type ReportSubject = (typeof REPORT_SUBJECTS)[number];

export const EXTENSIONS = { csv: "csv", markdown: "md", latex: "tex", html: "html" } as const;
export type ReportFormat = keyof typeof EXTENSIONS;

export const REPORTS_PATH = "/exports/reports";

export interface ReportRequest {
  subject: ReportSubject;
  ids: string[];
  /** The key of the one table that is wanted. */
  table?: string;
  protocol?: string;
  reference?: string;
  /** Which of a study's ratings count. */
  subset?: {
    minChessRating?: number | null;
    fullyRatedOnly?: boolean | null;
    passedChecksOnly?: boolean | null;
    imported?: boolean | null;
  };
}

export function reportPath({ subject, ids, subset, ...choices }: ReportRequest, format: ReportFormat): string {
  const given = Object.entries({ ids: ids.join(",") || undefined, ...choices, ...subset }).flatMap(
    ([name, value]): [string, string][] => (value === undefined || value === null ? [] : [[name, String(value)]]),
  );
  return `${REPORTS_PATH}/${subject}.${EXTENSIONS[format]}?${new URLSearchParams(given)}`;
}

export function formatOfFile(name: string): ReportFormat | undefined {
  const formats = Object.keys(EXTENSIONS) as ReportFormat[];
  return formats.find((format) => name.toLowerCase().endsWith(`.${EXTENSIONS[format]}`));
}

export function fileNameOf(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]{1,30}/gu) ?? ["report"];
  return `${words.slice(0, 16).join("-")}.${extension}`;
}
