/** Puts the features together, on a port and a database that `startServer` has opened. */
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { auditTrail } from "./audit/audit-trail.ts";
import type { Configuration } from "./configuration.ts";
import type { DataDirectory } from "./data-directory.ts";
import { writeStamp } from "./data-format.ts";
import type { Backend } from "./database/backend.ts";
import { openDatabase } from "./database/open-database.ts";
import { offerDemo } from "./demo.ts";
import { startEraser } from "./erasure/eraser.ts";
import { openExecutors } from "./executors/open-executors.ts";
import { FileStore } from "./files/file-store.ts";
import { createSchema } from "./graphql/schema.ts";
import { graphqlOverHttp, subscriptionsOverWebSocket } from "./graphql/serve-graphql.ts";
import { seedGuidanceModes } from "./guidance-modes/guidance-mode-service.ts";
import { addressOf } from "./http/address.ts";
import { createApp } from "./http/app.ts";
import { drainable } from "./http/drain.ts";
import { logFailures } from "./http/log-failures.ts";
import { JobEvents } from "./jobs/job-events.ts";
import { DEFAULT_LEASE_SECONDS, Scheduler } from "./jobs/scheduler.ts";
import type { Lab } from "./lab.ts";
import { log } from "./log.ts";
import { seedRecipes } from "./recipes/recipe-service.ts";
import { discardUnfinishedImports } from "./study-results/rating-import.ts";
import { seedTutors } from "./tutors/tutor-service.ts";
import { startUpkeep } from "./upkeep.ts";
import { issueLocalToken } from "./users/token-service.ts";
import { inviteFirstLead } from "./users/user-service.ts";

export interface LabOptions {
  /** With 0 the server is temporary, and its jobs end with it. */
  port: number;
  publicUrl?: string;
  demo?: boolean;
  /** How many jobs run at once on this machine. With none, no job starts anywhere. */
  slots?: number;
  leaseSeconds?: number;
}

interface Foundation {
  directory: DataDirectory;
  configuration: Configuration;
  http: Server;
  starting: Promise<Backend>;
  /** The steps that stop the server, last first. */
  undo: (() => unknown)[];
}

export interface ServedLab {
  url: string;
  localUrl: string;
  localToken: string;
  /** Lets commands on the same data directory find it. */
  announce(): void;
  /** The link that makes the first lead, while there is none. */
  inviteFirstLead(): Promise<string | null>;
}

export async function serveLab(
  { directory, configuration, http, starting, undo }: Foundation,
  options: LabOptions,
): Promise<ServedLab> {
  const schema = createSchema();
  const backend = await starting;
  const source = await openDatabase(backend);
  undo.push(() => source.destroy());
  writeStamp(directory.path, backend.isEmbedded ? "embedded" : "postgresql");

  const db = source.manager;
  const address = addressOf(http.address() as AddressInfo, options.port === 0, options.publicUrl);
  const files = await FileStore.open(db, join(directory.path, "files"));
  const { slots, leaseSeconds = DEFAULT_LEASE_SECONDS } = options;
  const jobEvents = new JobEvents();
  const questions = new AbortController();
  const onExit = (): void => jobEvents.statusChanged([]);
  const local = { folder: join(directory.path, "runners"), slots, isTemporary: address.isTemporary, onExit };
  const executors = await openExecutors(configuration, local, questions.signal);
  const lab: Lab = {
    db,
    isDatabaseEmbedded: backend.isEmbedded,
    files,
    address,
    configuration,
    jobEvents,
    executors,
    executorProblems: new Map(),
  };
  undo.push(() => auditTrail(lab).flush());
  await seedRecipes(db);
  await seedGuidanceModes(db);
  await seedTutors(db);
  await discardUnfinishedImports(db);
  if (options.demo) await offerDemo(lab, directory.path);
  const localToken = await issueLocalToken(db);
  const app = createApp(lab, await graphqlOverHttp(lab, schema));

  const hangUp = (): void => questions.abort();
  const scheduler = new Scheduler(lab, { leaseMs: leaseSeconds * 1000, startsJobs: slots !== 0, hangUp });
  await scheduler.start();
  http.removeAllListeners("request").on("request", logFailures).on("request", app);
  const drain = drainable(http);
  const subscriptions = subscriptionsOverWebSocket(lab, schema, http);
  undo.push(
    () => void subscriptions.dispose(),
    async () => {
      const requests = await drain();
      if (requests > 0) log.warn({ requests }, "Requests that did not finish in time were cut off.");
    },
    startUpkeep(lab),
    () => scheduler.stop(),
    startEraser(lab),
  );

  const { publicUrl, localUrl } = address;
  const announce = (): void => directory.announce({ url: localUrl, token: localToken, pid: process.pid });
  return { url: publicUrl, localUrl, localToken, announce, inviteFirstLead: () => inviteFirstLead(lab) };
}
