const SERIES_COLORS = 9;

/** The page, or the report, defines these variables. */
export function seriesColor(index: number): string {
  return `var(--series-${index % SERIES_COLORS})`;
}
