import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { auditTrail } from "./audit/audit-trail.ts";
import { readConfiguration } from "./configuration.ts";
import type { DataDirectory } from "./data-directory.ts";
import { startEmbedded } from "./database/embedded.ts";
import { connectExternal } from "./database/external.ts";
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
import { listen } from "./http/listen.ts";
import { JobEvents } from "./jobs/job-events.ts";
import { DEFAULT_LEASE_SECONDS, Scheduler } from "./jobs/scheduler.ts";
import type { Lab } from "./lab.ts";
import { seedRecipes } from "./recipes/recipe-service.ts";
import { seedTutors } from "./tutors/tutor-service.ts";
import { startUpkeep } from "./upkeep.ts";
import { issueLocalToken } from "./users/token-service.ts";
import { inviteFirstLead } from "./users/user-service.ts";

export interface ServerOptions {
  host: string;
  /** With 0 the server is temporary, and its jobs end with it. */
  port: number;
  publicUrl?: string;
  /** The operator's configuration file, if it is not the data directory's `lab.yaml`. */
  config?: string;
  demo?: boolean;
  /** How many jobs run at once on this machine. With none, no job starts anywhere. */
  slots?: number;
  leaseSeconds?: number;
}

export interface RunningServer {
  url: string;
  localUrl: string;
  localToken: string;
  /** Lets commands on the same data directory find it. */
  announce(): void;
  /** The link that makes the first lead, while there is none. */
  inviteFirstLead(): Promise<string | null>;
  stop(): Promise<void>;
}

/** Going on without the database, or beside another server, could only do harm. A restart recovers everything. */
function exitBecause(reason: string): void {
  console.error(reason);
  process.exit(1);
}

/** Takes `directory` over, and releases it when the server stops or fails to start. */
export async function startServer(directory: DataDirectory, options: ServerOptions): Promise<RunningServer> {
  const undo: (() => unknown)[] = [() => directory.release()];
  const stop = async (): Promise<void> => {
    for (const step of undo.splice(0).reverse())
      await Promise.resolve(step()).catch((error) => console.error(error.message));
  };

  try {
    const configuration = readConfiguration(directory.path, options.config);
    const http = await listen(options.host, options.port);
    const closeHttp = (): void => void http.close().closeAllConnections();
    undo.push(closeHttp);

    const url = process.env.DATABASE_URL;
    const starting = url
      ? connectExternal(url, exitBecause)
      : startEmbedded(join(directory.path, "database"), exitBecause);
    undo.push(async () => (await starting.catch(() => null))?.close());
    const schema = createSchema();
    const backend = await starting;
    const source = await openDatabase(backend);
    undo.push(() => source.destroy());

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
    if (options.demo) await offerDemo(lab, directory.path);
    const localToken = await issueLocalToken(db);
    const app = createApp(lab, await graphqlOverHttp(lab, schema));

    const hangUp = (): void => questions.abort();
    const scheduler = new Scheduler(lab, { leaseMs: leaseSeconds * 1000, startsJobs: slots !== 0, hangUp });
    await scheduler.start();
    http.removeAllListeners("request").on("request", app);
    const subscriptions = subscriptionsOverWebSocket(lab, schema, http);
    undo.push(
      () => void subscriptions.dispose(),
      closeHttp,
      startUpkeep(lab, backend.upkeep),
      () => scheduler.stop(),
      startEraser(lab),
    );

    const { publicUrl, localUrl } = address;
    const announce = (): void => directory.announce({ url: localUrl, token: localToken, pid: process.pid });
    return { url: publicUrl, localUrl, localToken, announce, inviteFirstLead: () => inviteFirstLead(lab), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
