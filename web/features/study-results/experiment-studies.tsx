import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Detail } from "../../shared/layout/detail.tsx";
import { Contrasts } from "./contrasts.tsx";
import { RatingsTable } from "./ratings-table.tsx";
import { STUDY_SUMMARY, StudySummary } from "./study-summary.tsx";

const STUDIES = graphql(
  "query ExperimentStudies($id: ID!) { experiment(id: $id) { id studies { ...StudySummary } } }",
  [STUDY_SUMMARY],
);

/** For an experiment's comparison page. */
export function ExperimentStudies(): ReactNode {
  return (
    <Detail query={STUDIES}>
      {({ studies }) =>
        studies.map((study) => (
          <StudySummary key={study.id} study={study}>
            {(figures) => (
              <>
                <RatingsTable {...figures} />
                <Contrasts {...figures} />
              </>
            )}
          </StudySummary>
        ))
      }
    </Detail>
  );
}
