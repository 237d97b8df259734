import { LOCALE } from "../../../core/format.ts";

export {
  countOf,
  formatCount,
  formatDecimal,
  formatDifference,
  formatEnum,
  formatPValue,
  formatShare,
  withSign,
} from "../../../core/format.ts";

export function formatBytes(bytes: number): string {
  const units = ["B", "kB", "MB", "GB"];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  return `${(bytes / 1000 ** power).toLocaleString(LOCALE, { maximumSignificantDigits: 3 })} ${units[power]}`;
}

export function formatTime(time: string): string {
  return new Date(time).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });
}

export function formatDuration(milliseconds: number): string {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The operator's prices name no currency. Small sums keep two significant digits. */
export function formatMoney(sum: number): string {
  return sum.toLocaleString(
    LOCALE,
    sum > 0 && sum < 0.1 ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 },
  );
}

export function formatClock(time: string): string {
  return new Date(time).toLocaleTimeString(LOCALE, { hourCycle: "h23" });
}
