/** What the student at this place, counted from 0, is called in a dataset of `studentCount`: "S01", or "S0001". */
export function pseudonymOf(place: number, studentCount: number): string {
  return `S${String(place + 1).padStart(Math.max(2, String(studentCount).length), "0")}`;
}
