export const PROVENANCES = {
  MEASURED: { label: "Measured", meaning: "Measured here, on real records" },
  IMPORTED: { label: "Imported", meaning: "Measured elsewhere, and read from a file or logged by a script" },
  PUBLISHED: { label: "Published", meaning: "Taken from a paper, and never tested against measured figures" },
  SYNTHETIC: { label: "Synthetic", meaning: "Generated records, which say nothing about real students" },
};
export type Provenance = keyof typeof PROVENANCES;

/** For a table or an image that travels without its page. */
export function describeProvenance(provenances: Provenance[]): string {
  const sentences = [...new Set(provenances)].map((provenance) => {
    const { label, meaning } = PROVENANCES[provenance];
    return meaning.startsWith(label) ? `${meaning}.` : `${label}. ${meaning}.`;
  });
  return sentences.join(" ");
}
