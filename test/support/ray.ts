/** A throwaway Ray of one node with two pretend GPUs, which listens on loopback and calls no other host. */
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { Daemons, eventually, freePorts } from "./daemons.ts";
import { temporaryFolder } from "./lab.ts";

export class Ray {
  url = "";
  readonly token = randomBytes(32).toString("hex");
  private readonly folder = temporaryFolder();
  private readonly daemons = new Daemons({
    ...process.env,
    HOME: this.folder,
    RAY_AUTH_MODE: "token",
    RAY_AUTH_TOKEN: this.token,
    RAY_USAGE_STATS_ENABLED: "0",
    // With statistics off it still reports that they are off, unless the address is none.
    RAY_USAGE_STATS_REPORT_URL: "nowhere",
    // Otherwise it takes 127.0.0.1 to mean the machine's outward address.
    RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER: "0",
    RAY_enable_worker_prestart: "0",
    RAY_memory_monitor_refresh_ms: "0",
  });

  async start(ray: string): Promise<void> {
    // Without this file it asks the clouds' metadata addresses where it is, even with statistics off.
    writeFileSync(join(this.folder, "ray_bootstrap_config.yaml"), "provider: { type: local }\n");
    const [port, dashboardPort, agentPort, clientPort] = await freePorts(4);
    this.url = `http://127.0.0.1:${dashboardPort}`;
    const options = {
      "node-ip-address": "127.0.0.1",
      "dashboard-host": "127.0.0.1",
      port,
      "dashboard-port": dashboardPort,
      "dashboard-agent-listen-port": agentPort,
      "ray-client-server-port": clientPort,
      "min-worker-port": 0,
      "max-worker-port": 0,
      "num-cpus": 2,
      "num-gpus": 2,
      "object-store-memory": 80 << 20,
      "temp-dir": this.folder,
    };
    const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
    this.daemons.start(ray, "start", "--head", "--block", "--no-monitor", "--disable-usage-stats", ...flags);
    await eventually(async () => expect(await this.read("version")).toContain("ray_version"));
  }

  /** As Ray's own command line sees it. From fetch, which it takes for a browser, Ray hides more. */
  async read(route: string): Promise<string> {
    const request = get(`${this.url}/api/${route}`, { headers: { Authorization: `Bearer ${this.token}` } });
    const [response] = await once(request, "response");
    return text(response);
  }

  async stop(): Promise<void> {
    await this.daemons.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
