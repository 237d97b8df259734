import { Command, Option } from "commander";
import { InputError } from "../../../core/input-error.ts";
import { DataDirectory } from "../../../server/data-directory.ts";
import type { ServerOptions } from "../../../server/start-server.ts";
import { configOption, dataDirOption } from "../connect.ts";
import { httpOrigin, wholeNumber } from "../parsers.ts";

interface ServeOptions extends ServerOptions {
  dataDir: string;
  config?: string;
  logLevel: string;
}

export const serveCommand = new Command("serve")
  .description("start the server")
  .addOption(
    new Option("--port <n>", "0 takes any free port, and ends the jobs with the server")
      .env("PORT")
      .default(4000)
      .argParser(wholeNumber(0, 65_535)),
  )
  .option("--host <host>", "the address to listen on", "127.0.0.1")
  .option("--public-url <url>", "the address that people use, behind a proxy", httpOrigin)
  .option("--demo", "run a small synthetic experiment, the first time only")
  .option(
    "--slots <n>",
    "jobs to run at once on this machine (default: one per core up to 4, and one per GPU)",
    wholeNumber(0, 1024),
  )
  .option("--lease-seconds <n>", "silence after which a job counts as lost (default: 60)", wholeNumber(1))
  .addOption(
    new Option("--log-level <level>", "the least that is logged, on stderr")
      .env("STUDENTSIM_LOG_LEVEL")
      .choices(["info", "warn", "error", "silent"])
      // On a terminal, the jobs' lines would scroll the first lead's link out of sight.
      .default(process.stderr.isTTY ? "warn" : "info", "warn on a terminal, and else info"),
  )
  .addOption(dataDirOption())
  .addOption(configOption())
  .action(async ({ dataDir, config, logLevel, ...options }: ServeOptions, command: Command) => {
    const { readSettings } = await import("../../../server/settings.ts");
    const settings = readSettings(dataDir, config);
    const directory = DataDirectory.claim(dataDir);
    if (!directory) {
      const owner = DataDirectory.announcementIn(dataDir);
      throw new InputError(
        `Another server is using ${dataDir}${owner ? `: process ${owner.pid}, at ${owner.url}` : ""}.`,
      );
    }
    const { startServer } = await import("../../../server/start-server.ts");
    const { log } = await import("../../../server/log.ts");
    log.level = logLevel;
    const server = await startServer(directory, settings, options);
    // The listeners stay: npm and other wrappers pass on a signal that has already reached the whole process group.
    const asked = new Promise<string>((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
    server.announce();
    const database = settings.databaseUrl ? "postgresql" : "embedded";
    log.info({ version: command.parent?.version(), pid: process.pid, url: server.url, database }, "Started.");
    const link = await server.inviteFirstLead();
    console.log(
      `StudentSim Lab is at ${server.url}${link ? `\nOpen this one-time link to become its first lead: ${link}` : ""}`,
    );
    const signal = await asked;
    log.info({ signal }, "Stopping.");
    await server.stop();
    log.info("Stopped.");
  });
