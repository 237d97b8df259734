import { Command } from "commander";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { JOB_FIELDS, type JobState } from "../follow-jobs.ts";
import { print, table } from "../output.ts";
import { wholeNumber } from "../parsers.ts";

const FIELDS = `${JOB_FIELDS} executor waitReason`;
type ListedJob = JobState & { executor: string; waitReason: string | null };

const jobTable = (jobs: ListedJob[]): string =>
  table(
    ["Id", "Job", "Executor", "Status", "Done", "Waiting"],
    jobs.map(({ id, name, executor, status, progress, waitReason }) => [
      id,
      name,
      executor,
      status.toLowerCase(),
      `${Math.floor(progress * 100)}%`,
      waitReason ?? "",
    ]),
  );

const list = connectable(new Command("list"))
  .description("list the latest jobs")
  .option("--limit <n>", "how many", wholeNumber(1, 1000), 20)
  .action(async (options: ConnectOptions & { limit: number }) => {
    const query = `query ($limit: Int) { jobs(first: $limit) { nodes { ${FIELDS} } } }`;
    const { jobs } = await withServer(options, (client) =>
      client.query<{ jobs: { nodes: ListedJob[] } }>(query, { limit: options.limit }),
    );
    print(options.json, { jobs: jobs.nodes }, () => jobTable(jobs.nodes));
  });

const log = connectable(new Command("log"))
  .description("print the last 1,000 lines of a job's log")
  .argument("<id>")
  .action(async (id: string, options: ConnectOptions) => {
    const query = "query ($id: ID!) { jobLog(jobId: $id, last: 1000) { nodes { createdAt attempt message } } }";
    const { jobLog } = await withServer(options, (client) =>
      client.query<{ jobLog: { nodes: { createdAt: string; message: string }[] } }>(query, { id }),
    );
    print(options.json, { lines: jobLog.nodes }, () =>
      jobLog.nodes.map((line) => `${line.createdAt} ${line.message}`).join("\n"),
    );
  });

const changing = (verb: string, description: string): Command =>
  connectable(new Command(verb))
    .description(description)
    .argument("<id>")
    .action(async (id: string, options: ConnectOptions) => {
      const mutation = `mutation ($id: ID!) { job: ${verb}Job(id: $id) { ${FIELDS} } }`;
      const { job } = await withServer(options, (client) => client.query<{ job: ListedJob }>(mutation, { id }));
      print(options.json, job, () => jobTable([job]));
    });

export const jobsCommand = new Command("jobs")
  .description("list, cancel and retry jobs")
  .addCommand(list, { isDefault: true })
  .addCommand(log)
  .addCommand(changing("cancel", "stop a job"))
  .addCommand(changing("retry", "queue a failed or cancelled job again"));
