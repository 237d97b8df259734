/** A command's environment. Leads read its log, so it inherits none of the server's keys but those that it declares. */
import { delimiter, dirname, isAbsolute } from "node:path";
import type { Declaration } from "../../../core/commands/declaration.ts";
import { fillPlaceholders } from "../../../core/commands/placeholders.ts";
import type { JobContext } from "../job-context.ts";

/** The executor finds a job's stray processes by STUDENTSIM_SCRATCH. */
const INHERITED =
  /^(PATH|HOME|USER|LOGNAME|LANG|TZ|TMPDIR|STUDENTSIM_SCRATCH|LD_LIBRARY_PATH|JAVA_HOME|OMP_NUM_THREADS|SSL_CERT_FILE|REQUESTS_CA_BUNDLE|XDG_CACHE_HOME|HF_(HOME|HUB_CACHE|HUB_OFFLINE)|(LC|CUDA|NVIDIA|NCCL)_\w+)$/;

/** Hides every GPU as an empty list does, and passes for one device with code that counts the entries. */
const NO_GPU = "-1";

export interface Environment {
  variables: NodeJS.ProcessEnv;
  /** The values that must not reach the log. */
  secrets: string[];
}

export function environmentOf(
  { program, environment, secrets }: Declaration,
  values: Record<string, string>,
  { server }: JobContext,
): Environment {
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name) || secrets.includes(name));
  const declared = Object.entries(environment).map(([name, value]) => [name, fillPlaceholders(value, values)]);
  const variables = {
    ...Object.fromEntries(inherited),
    // A program in a virtual environment finds its neighbours, as it would if that had been activated.
    ...(isAbsolute(program) && { PATH: [dirname(program), process.env.PATH].filter(Boolean).join(delimiter) }),
    ...(values.gpus === "0" && { CUDA_VISIBLE_DEVICES: NO_GPU }),
    PYTHONUNBUFFERED: "1",
    MLFLOW_TRACKING_URI: server.url,
    MLFLOW_TRACKING_TOKEN: server.secret,
    ...Object.fromEntries(declared),
  };
  return { variables, secrets: [server.secret, ...secrets.flatMap((name) => variables[name] || [])] };
}
