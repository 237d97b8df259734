import { graphql, type ResultOf } from "./api/graphql.ts";
import { routes } from "./routes.ts";

export const SUBJECT = graphql("fragment Named on Subject { id kind name }");
type Subject = ResultOf<typeof SUBJECT>;

export const runRoute = (...ids: string[]): string => routes.runsView({ compare: ids.join(",") });

const PAGES: Record<Subject["kind"], (id: string) => string> = {
  EXPERIMENT: routes.experiment,
  SWEEP: routes.sweep,
  DATASET: routes.dataset,
  RUN: runRoute,
  TRACING: routes.tracing,
  TUTOR_TRAINING: routes.tutorTraining,
  STUDY: routes.study,
  TRACKED_RUN: routes.trackedRun,
  STUDENT: routes.student,
  RECIPE: () => routes.recipes,
};

export const pageOf = ({ kind, id }: Pick<Subject, "kind" | "id">): string => PAGES[kind](id);
