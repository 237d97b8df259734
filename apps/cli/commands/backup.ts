import { Command } from "commander";
import { readStamp } from "../../../server/data-format.ts";
import { describeContents, summarize } from "../backup-report.ts";
import { type ConnectOptions, connectable, noLabIn, withServer } from "../connect.ts";
import { saveChecked } from "../download.ts";
import { print } from "../output.ts";

const CAUTION = "It holds personal data and is not encrypted. It does not hold lab.yaml.";

export const backupCommand = connectable(new Command("backup"))
  .description("save the whole lab in one file, while its server runs")
  .argument("<file>", "where to write it, such as lab.tar.gz")
  .action(async (file: string, options: ConnectOptions) => {
    // Any other directory would become a new lab, and its backup would replace a real one.
    if (!options.url && !readStamp(options.dataDir)) throw noLabIn(options.dataDir);
    const { readBackup } = await import("../../../server/backup/read-backup.ts");
    const backup = await withServer(options, (client) =>
      saveChecked(client, "/exports/backup.tar.gz", file, { mode: 0o600, check: readBackup }),
    );
    const summary = summarize(backup);
    print(options.json, { file, ...summary }, () => `Wrote ${file}: ${describeContents(summary)}\n${CAUTION}`);
  });
