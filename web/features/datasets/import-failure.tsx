import type { ReactNode } from "react";
import { LinkButton } from "../../shared/display/link.tsx";
import { JobFailure } from "../jobs/job-actions.tsx";
import type { JobState } from "../jobs/job-state.ts";

/** A retry reads the same files in the same way, so bad input needs a fresh start, on the page at `formPath`. */
export function ImportFailure({ job, formPath }: { job: JobState; formPath: string }): ReactNode {
  const remedy = (
    <LinkButton href={formPath} variant="default">
      Start again with other files
    </LinkButton>
  );
  return <JobFailure job={job} remedy={job.stopCause === "BAD_INPUT" && remedy} />;
}
