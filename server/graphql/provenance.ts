import { defineEnum } from "./decorators.ts";

export const Provenance = defineEnum("Provenance", "Where a figure comes from.", {
  MEASURED: "Measured here, on real records.",
  IMPORTED: "Measured elsewhere, and read from a file or logged by a script.",
  PUBLISHED: "Taken from a paper. Never tested against measured figures.",
  SYNTHETIC: "Measured here, on generated records. It says nothing about real students.",
});
export type Provenance = keyof typeof Provenance;
