export const PUBLISHED_TRACING_SOURCE =
  "The SAKT-MI paper, on a transformer knowledge-tracing model with cognitive forgetting effects: AUC as mean ± SD " +
  "over four folds. Both of its gains are within about one SD.";

export const PUBLISHED_TRACING = [
  { dataset: "Algebra 2005-2006", model: "SAKT", auc: 0.789, sd: 0.005 },
  { dataset: "Algebra 2005-2006", model: "SAKT-MI", auc: 0.7942, sd: 0.0058 },
  { dataset: "ASSISTments 2017", model: "SAKT", auc: 0.7066, sd: 0.0043 },
  { dataset: "ASSISTments 2017", model: "SAKT-MI", auc: 0.7082, sd: 0.004 },
];
