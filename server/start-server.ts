import type { DataDirectory } from "./data-directory.ts";
import { startBackend } from "./database/start-backend.ts";
import { listen } from "./http/listen.ts";
import { log } from "./log.ts";
import type { LabOptions, ServedLab } from "./serve-lab.ts";
import type { Settings } from "./settings.ts";

export interface ServerOptions extends LabOptions {
  host: string;
}

export interface RunningServer extends ServedLab {
  stop(): Promise<void>;
}

/** Takes `directory` over, and releases it when the server stops or fails to start. */
export async function startServer(
  directory: DataDirectory,
  { configuration, databaseUrl }: Settings,
  options: ServerOptions,
): Promise<RunningServer> {
  const undo: (() => unknown)[] = [() => directory.release()];
  const stop = async (): Promise<void> => {
    for (const step of undo.splice(0).reverse()) {
      await Promise.resolve(step()).catch((error) =>
        log.error({ error }, "A part of the server did not stop cleanly."),
      );
    }
  };

  try {
    const http = await listen(options.host, options.port);
    undo.push(() => void http.close().closeAllConnections());
    const starting = startBackend(directory.path, databaseUrl);
    const started = starting.catch(() => null);
    undo.push(async () => (await started)?.close());
    // Loading the server's code takes as long as starting the embedded database, so the two overlap.
    const { serveLab } = await import("./serve-lab.ts");
    return { ...(await serveLab({ directory, configuration, http, starting, undo }, options)), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
