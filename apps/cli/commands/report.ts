import { Argument, Command, InvalidArgumentError } from "commander";
import {
  EXTENSIONS,
  formatOfFile,
  REPORT_SUBJECTS,
  type ReportFormat,
  type ReportRequest,
  type ReportSubject,
  reportPath,
} from "../../../core/reports/request.ts";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { saveDownload } from "../download.ts";
import { print } from "../output.ts";

interface Target {
  path: string;
  format: ReportFormat;
}

type ReportOptions = ConnectOptions & Pick<ReportRequest, "table" | "protocol" | "reference"> & { out: Target };

const ENDINGS = Object.values(EXTENSIONS)
  .map((extension) => `.${extension}`)
  .join(", ");

function target(path: string): Target {
  const format = formatOfFile(path);
  if (!format) throw new InvalidArgumentError(`It must end in one of ${ENDINGS}.`);
  return { path, format };
}

async function saveReport(subject: ReportSubject, ids: string[], options: ReportOptions): Promise<void> {
  const { out, table, protocol, reference } = options;
  const route = reportPath({ subject, ids, table, protocol, reference }, out.format);
  await withServer(options, (client) => saveDownload(client, route, out.path));
  print(options.json, { file: out.path }, () => `Wrote ${out.path}.`);
}

export const reportCommand = connectable(new Command("report"))
  .description("save a comparison as CSV, Markdown or LaTeX, or a whole experiment as one HTML file")
  .addArgument(new Argument("<subject>").choices(REPORT_SUBJECTS))
  .argument("[ids...]", "its id; for runs several, the reference first; for the overview any experiments")
  .requiredOption("-o, --out <file>", `its ending decides the format: ${ENDINGS}`, target)
  .option("--table <key>", "only this table (default: all, or in CSV the first)")
  .option("--protocol <name>", "an experiment's scores under this protocol")
  .option("--reference <name>", "the simulator or model to set the others against")
  .action(saveReport);
