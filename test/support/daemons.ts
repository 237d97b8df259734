/** For suites that run other people's servers on loopback. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { vi } from "vitest";

/** `expect.poll` for the hooks in which that is not allowed. */
export const eventually = (check: () => Promise<void>): Promise<void> =>
  vi.waitFor(check, { timeout: 120_000, interval: 200 });

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

export class Daemons {
  private readonly running: ChildProcess[] = [];

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  start(program: string, ...args: string[]): void {
    this.running.unshift(spawn(program, args, { env: this.env, stdio: "ignore" }));
  }

  async stop(): Promise<void> {
    for (const daemon of this.running.splice(0)) if (daemon.kill("SIGTERM")) await once(daemon, "exit");
  }
}
