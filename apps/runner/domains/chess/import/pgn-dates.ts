import { parseTime } from "../../../../../formats/dates.ts";
import { UNDATED } from "./written-game.ts";

const CLOCK = /^(\d\d?)[:.](\d\d)(?:[:.](\d\d))?(?:\.\d+)? ?([ap]m)?/i;
const DIGITS_ONLY = /^(\d{4})(\d\d)?(\d\d)?$/;
const UNKNOWN_PART = /(?<=^\d{4}[./-](?:[\d?]{1,2}[./-])?)(?:\?\??|00)/g;

/**
 * Milliseconds since 1970, reading the clock as UTC; an unknown month, day or time counts as the first.
 * `UNDATED` without a year, and NaN for a date that is unreadable or, like 01/02/2024, has two readings.
 */
export function parsePgnTime(date: string, clock: string): number {
  if (date === "" || date.startsWith("?") || date.startsWith("0000")) return UNDATED;
  const day = date
    .replace(DIGITS_ONLY, (_all, year, month = "01", dayOfMonth = "01") => `${year}.${month}.${dayOfMonth}`)
    .replace(/^\d{4}[./-][\d?]{1,2}$/, "$&.01")
    .replace(UNKNOWN_PART, "01");
  const [, hours, minutes, seconds = "00", half = ""] = CLOCK.exec(clock) ?? [];
  // A date may bring a time of its own, and a bad clock is no reason to lose a game.
  return (hours && parseTime(`${day} ${hours}:${minutes}:${seconds}${half}`)) || parseTime(day);
}
