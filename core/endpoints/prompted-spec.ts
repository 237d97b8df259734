import type { ServedStudent } from "./served.ts";

/** A language model that is told of a student and asked to answer as them. */
export interface PromptedSpec {
  kind: "prompted";
  /** A name in the operator's configuration, which each attempt reads anew, so that a wrong setting can be mended. */
  endpoint: string;
  /** Whether guided records are also asked without guidance and with another's, at two more requests each. */
  controls: boolean;
  /** For an endpoint with a tuned model for each student: those who have one. */
  served?: ServedStudent[];
}
