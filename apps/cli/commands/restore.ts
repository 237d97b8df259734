import { Command } from "commander";
import { describeContents, summarize } from "../backup-report.ts";
import { dataDirOption } from "../connect.ts";
import { print } from "../output.ts";

export const restoreCommand = new Command("restore")
  .description("make a lab from a backup, in an empty data directory, and in DATABASE_URL if that is set")
  .argument("<file>", "what `backup` wrote")
  .addOption(dataDirOption())
  .option("--json", "print one JSON document")
  .action(async (file: string, { dataDir, json }: { dataDir: string; json?: boolean }) => {
    const { readEnvironment } = await import("../../../server/settings.ts");
    const { restore } = await import("../../../server/backup/restore.ts");
    const { requeuedJobs, foreignTables, ...backup } = await restore(file, dataDir, readEnvironment().databaseUrl);
    const summary = summarize(backup);
    const lines = [
      `Restored into ${dataDir}: ${describeContents(summary)}`,
      requeuedJobs > 0 && `Jobs that were under way, and are queued again: ${requeuedJobs}.`,
      foreignTables.length > 0 && `These tables are not the lab's, and were left out: ${foreignTables.join(", ")}.`,
      "Erasures and revoked tokens since that time must be done again.",
    ];
    print(json, { ...summary, requeuedJobs, foreignTables }, () => lines.filter(Boolean).join("\n"));
  });
