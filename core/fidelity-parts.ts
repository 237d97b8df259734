/** The parts into which chess fidelity is broken down. The first two divide the test moves, and so do the last three. */
export const FIDELITY_PARTS = {
  opening: { label: "Opening", description: "Each side's first five moves" },
  later: { label: "Later play", description: "From move 6" },
  erred: { label: "Student erred", description: "An analysis found a better move" },
  sound: { label: "Student did not err", description: "An analysis found no fault" },
  unanalysed: { label: "Not analysed", description: "Not known whether the student erred" },
};
export type FidelityPart = keyof typeof FIDELITY_PARTS;
export const PART_NAMES = Object.keys(FIDELITY_PARTS) as FidelityPart[];
