/** One rater's score for one condition's response to one position, on one scale. No two share all three. */
export interface Observation {
  rater: string;
  position: string;
  condition: string;
  value: number;
}
