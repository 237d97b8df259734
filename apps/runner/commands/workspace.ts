import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join, resolve } from "node:path";
import type { Domain } from "../../../core/records.ts";

/** Where one attempt of a command finds things, and what it has to itself. Paths are absolute. */
export interface Workspace {
  root: string;
  data: string;
  roster: string;
  config: string;
  samples: string;
  adapters: string;
  output: string;
  gpus: number;
  processes: number;
  /** Two jobs on one machine would otherwise both take torchrun's default. */
  port: number;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function openWorkspace(folder: string, domain: Domain): Promise<Workspace> {
  const root = resolve(folder);
  const gpus = Number(process.env.STUDENTSIM_GPUS ?? 0);
  const [data, output] = [join(root, "data", domain), join(root, "output")];
  for (const path of [data, output]) await mkdir(path, { recursive: true });
  return {
    root,
    data,
    roster: join(data, "roster.json"),
    config: join(root, "config.yaml"),
    samples: join(root, "samples"),
    adapters: join(root, "adapters"),
    output,
    gpus,
    processes: Math.max(gpus, 1),
    port: await freePort(),
  };
}
