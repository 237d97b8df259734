import type { TrainTutorsInput } from "../../server/tutoring/train-tutors-input.ts";
import type { Client } from "./client.ts";
import { followJobs, JOB_FIELDS, type JobState } from "./follow-jobs.ts";
import { TRAINING_FIELDS, type Training } from "./tutor-report.ts";

export async function queueTutors(client: Client, input: TrainTutorsInput): Promise<string> {
  const { trainTutors } = await client.query<{ trainTutors: { id: string } }>(
    "mutation ($input: TrainTutorsInput!) { trainTutors(input: $input) { id } }",
    { input },
  );
  return trainTutors.id;
}

export const readTraining = (client: Client, id: string): Promise<Training> =>
  client.read("tutorTraining", id, TRAINING_FIELDS);

interface WaitingJob extends JobState {
  dependencies: JobState[];
}

/** With the jobs that it waits for, whose failure would leave it blocked. */
export function followTutors(client: Client, id: string): Promise<void> {
  const fields = `progress jobs { ${JOB_FIELDS} dependencies { ${JOB_FIELDS} } }`;
  async function poll(): Promise<{ progress: number; jobs: JobState[] }> {
    const { progress, jobs } = await client.read<{ progress: number; jobs: WaitingJob[] }>("tutorTraining", id, fields);
    const all = new Map(jobs.flatMap((job) => [...job.dependencies, job]).map((job) => [job.id, job]));
    return { progress, jobs: [...all.values()] };
  }
  return followJobs(poll, () => client.cancel("tutorTraining", id));
}
