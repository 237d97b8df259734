/** The ways in which responsiveness is split and controlled. */
export const GUIDANCE_CONDITIONS = [
  { key: "responsiveness", label: "All guidance", description: "The headline figure" },
  { key: "answerStated", label: "Answer stated", description: "Copying the answer is enough" },
  { key: "answerWithheld", label: "Answer withheld", description: "The answer has to be worked out" },
  { key: "noGuidance", label: "Control: no guidance", description: "Told of the mistake and nothing else" },
  { key: "shuffledGuidance", label: "Control: shuffled guidance", description: "Given guidance for another problem" },
] as const;

export const GUIDANCE_METHOD =
  "The share of guided records on which the correction is found: means over n students, with 95% intervals.";
