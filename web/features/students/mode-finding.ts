export interface Standing {
  name: string;
  responsiveness: { mean: number };
  isBehind: boolean;
  /** Undefined for a mode that the lab does not know. */
  statesAnswer: boolean | undefined;
}

const LIST = new Intl.ListFormat("en-GB");

const namesOf = (standings: Standing[]): string => LIST.format(standings.map(({ name }) => name));

/** Of modes that are ranked, best first. An exact tie has no winner. */
export function highestOf(standings: Standing[]): Standing[] {
  return standings.filter(({ responsiveness }) => responsiveness.mean === standings[0].responsiveness.mean);
}

export function findingOf(standings: Standing[]): string {
  const highest = highestOf(standings);
  if (standings.length === 1) return `Only ${namesOf(standings)} was tested.`;
  if (highest.length === standings.length) return "The simulator responds to every mode alike.";
  const close = standings.filter((standing) => !standing.isBehind && !highest.includes(standing));
  const withholding = highestOf(standings.filter(({ statesAnswer }) => statesAnswer === false));
  const sentences = [
    `The simulator responds best to ${namesOf(highest)}.`,
    close.length > 0 && `${namesOf(close)} cannot be told from the best.`,
    withholding.length > 0 && `Of the modes that withhold the answer, it responds best to ${namesOf(withholding)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
