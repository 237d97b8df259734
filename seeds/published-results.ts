import type { Domain } from "../core/records.ts";

export const PUBLISHED_SOURCE =
  "Yang et al., StudentSim (arXiv 2609.01591), by way of a third party's summary. The paper's simulators are " +
  "language models, tested on its own students; it reports no intervals.";

const SYSTEMS = ["Naive", "GPT-4o", "GPT-5.4", "StudentSim"];

const TABLE: Record<Domain, { fidelity: number[]; responsiveness: number[] }> = {
  chess: { fidelity: [0.4535, 0.2163, 0.2316, 0.515], responsiveness: [0.2721, 0.7655, 0.7186, 0.9067] },
  l2: { fidelity: [0.513, 0.4718, 0.5141, 0.5624], responsiveness: [0.02, 0.3883, 0.595, 0.6417] },
  math: { fidelity: [0.4919, 0.5121, 0.6121, 0.6384], responsiveness: [0.6132, 0.694, 0.7099, 0.9181] },
};

export function publishedResults(domain: Domain): { system: string; fidelity: number; responsiveness: number }[] {
  const { fidelity, responsiveness } = TABLE[domain];
  return SYSTEMS.map((system, column) => ({
    system,
    fidelity: fidelity[column],
    responsiveness: responsiveness[column],
  }));
}

export const PUBLISHED_RATINGS_SOURCE =
  "Yang et al., StudentSim (arXiv 2609.01591), by way of a third party's summary. Eight competitive players gave 74 " +
  "annotations on 30 positions; the paper reports no intervals, tests or agreement.";

export const PUBLISHED_RATINGS = [
  { condition: "No RL", accuracy: 0.757, guidance: 2.99, personalization: 2.8 },
  { condition: "GPT-5.4 reward", accuracy: 0.716, guidance: 3.08, personalization: 2.42 },
  { condition: "StudentSim reward", accuracy: 0.905, guidance: 3.31, personalization: 3.93 },
];
