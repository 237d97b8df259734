/** How figures are written, on a page and in a report alike. */
import type { Estimate } from "./statistics/estimate.ts";

export type Format = (value: number) => string;

export const LOCALE = "en";
const MINUS = "−";

export function formatCount(count: number): string {
  return count.toLocaleString(LOCALE);
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatDecimal(value: number, digits: number): string {
  return value.toFixed(digits).replace("-", MINUS);
}

export function formatShare(share: number): string {
  return formatDecimal(share, 3);
}

export function withSign(format: (value: number) => string): (difference: number) => string {
  return (difference) => `${difference > 0 ? "+" : ""}${format(difference)}`;
}

export const formatDifference = withSign(formatShare);

export function formatPValue(p: number | null): string {
  if (p === null) return "–";
  return p < 0.001 ? "< 0.001" : p.toFixed(3);
}

export function describeInterval({ low, high, n }: Estimate, format: Format = formatShare): string {
  return `${low === null || high === null ? "no interval" : `${format(low)} to ${format(high)}`}, n = ${n}`;
}

/** `TRAIN_POOLED` becomes "Train pooled". */
export function formatEnum(value: string): string {
  return value.charAt(0).toUpperCase() + value.slice(1).toLowerCase().replaceAll("_", " ");
}
