const ISO_8601 = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

export const TIME_ADVICE = "Write it like 2024-03-31 or 2024-03-31T14:05:00Z";

/** Unix milliseconds, or NaN. A time without a zone is taken as UTC, so that it is the same on every machine. */
export function parseTime(text: string): number {
  const [, day, clock = "00:00", zone = "Z"] = ISO_8601.exec(text.trim()) ?? [];
  const isRealDay = new Date(day).toJSON()?.startsWith(day);
  return isRealDay ? Date.parse(`${day}T${clock}${zone}`) : Number.NaN;
}
