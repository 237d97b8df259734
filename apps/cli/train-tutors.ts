import { InputError } from "../../core/input-error.ts";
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

async function read<Fields>(client: Client, id: string, fields: string): Promise<Fields> {
  const { tutorTraining } = await client.query<{ tutorTraining: Fields | null }>(
    `query ($id: ID!) { tutorTraining(id: $id) { ${fields} } }`,
    { id },
  );
  if (!tutorTraining) throw new InputError("The tutor training has been deleted.");
  return tutorTraining;
}

export const readTraining = (client: Client, id: string): Promise<Training> => read(client, id, TRAINING_FIELDS);

interface WaitingJob extends JobState {
  dependencies: JobState[];
}

/** With the jobs that it waits for, whose failure would leave it blocked. */
export function followTutors(client: Client, id: string): Promise<void> {
  const fields = `progress jobs { ${JOB_FIELDS} dependencies { ${JOB_FIELDS} } }`;
  async function poll(): Promise<{ progress: number; jobs: JobState[] }> {
    const { progress, jobs } = await read<{ progress: number; jobs: WaitingJob[] }>(client, id, fields);
    const all = new Map(jobs.flatMap((job) => [...job.dependencies, job]).map((job) => [job.id, job]));
    return { progress, jobs: [...all.values()] };
  }
  return followJobs(poll, () => client.query("mutation ($id: ID!) { cancelTutorTraining(id: $id) { id } }", { id }));
}
