import { graphql } from "../../shared/api/graphql.ts";
import type { NumberField } from "../../shared/form/number-field.ts";
import type { Placement } from "../cluster/placement-fields.tsx";

export const CHOICES = graphql(`
  query TutorChoices($experimentId: ID!) {
    linked: experiment(id: $experimentId) { id name createdAt }
    experiments(first: 1000, filter: { domain: CHESS }, sort: { by: CREATED_AT, direction: DESC }) {
      nodes { id name createdAt }
    }
    recipes(first: 1000, filter: { domain: CHESS }) { nodes { id name family description settings } }
  }
`);

/** An empty text is no choice. */
export interface LaunchValues {
  name: string;
  recipe: string;
  adapterId: string;
  endpoint: string;
  judge: string;
  spendingCap: NumberField;
  seed: NumberField;
  placement: Placement;
}
