import { once } from "node:events";
import { Command, Option } from "commander";
import { InputError } from "../../../core/input-error.ts";
import { DataDirectory } from "../../../server/data-directory.ts";
import type { ServerOptions } from "../../../server/start-server.ts";
import { configOption, dataDirOption } from "../connect.ts";
import { httpOrigin, wholeNumber } from "../parsers.ts";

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
  .addOption(dataDirOption())
  .addOption(configOption())
  .action(async ({ dataDir, ...options }: ServerOptions & { dataDir: string }) => {
    const directory = DataDirectory.claim(dataDir);
    if (!directory) {
      const owner = DataDirectory.announcementIn(dataDir);
      throw new InputError(
        `Another server is using ${dataDir}${owner ? `: process ${owner.pid}, at ${owner.url}` : ""}.`,
      );
    }
    const { startServer } = await import("../../../server/start-server.ts");
    const server = await startServer(directory, options);
    const asked = Promise.race(["SIGINT", "SIGTERM"].map((signal) => once(process, signal)));
    server.announce();
    const link = await server.inviteFirstLead();
    console.log(
      `StudentSim Lab is at ${server.url}${link ? `\nOpen this one-time link to become its first lead: ${link}` : ""}`,
    );
    await asked;
    await server.stop();
  });
