/** A throwaway Slurm of one node with two pretend GPUs, and an sshd in front of it. All listen on loopback. */
import { execFile, execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { Daemons, eventually, freePorts } from "./daemons.ts";
import { temporaryFolder } from "./lab.ts";

const NODE = hostname().split(".")[0];

export class Slurm {
  readonly folder = temporaryFolder();
  readonly env = { SLURM_CONF: join(this.folder, "slurm.conf") };
  private readonly daemons = new Daemons({ ...process.env, ...this.env });

  async run(program: string, ...args: string[]): Promise<string> {
    const options = { env: { ...process.env, ...this.env }, cwd: this.folder };
    return (await promisify(execFile)(program, args, options)).stdout.trim();
  }

  async start(slurmctld: string): Promise<void> {
    const { folder } = this;
    const [controllerPort, nodePort] = await freePorts(2);
    chmodSync(folder, 0o755);
    for (const name of ["state", "spool"]) mkdirSync(join(folder, name));
    for (const name of ["gpu0", "gpu1"]) execFileSync("mknod", [join(folder, name), "c", "1", "3"]);
    this.write("gres.conf", [`Name=gpu File=${folder}/gpu[0-1]`]);
    this.write(
      "slurm.conf",
      [
        `ClusterName=test SlurmctldHost=${NODE}(127.0.0.1) SlurmUser=root`,
        `SlurmctldPort=${controllerPort} SlurmdPort=${nodePort} CommunicationParameters=NoCtldInAddrAny,NoInAddrAny`,
        `AuthInfo=socket=${folder}/munge.socket StateSaveLocation=${folder}/state SlurmdSpoolDir=${folder}/spool`,
        `SlurmctldPidFile=${folder}/slurmctld.pid SlurmdPidFile=${folder}/slurmd.pid`,
        `SlurmctldLogFile=${folder}/slurmctld.log SlurmdLogFile=${folder}/slurmd.log MailProg=/bin/true`,
        "ProctrackType=proctrack/linuxproc SelectType=select/cons_tres GresTypes=gpu SlurmdParameters=config_overrides",
        "PreemptType=preempt/partition_prio PreemptMode=CANCEL SchedulerParameters=batch_sched_delay=0,sched_interval=1",
        `NodeName=${NODE} NodeAddr=127.0.0.1 CPUs=4 Gres=gpu:2`,
        `PartitionName=normal Nodes=${NODE} Default=YES PriorityTier=1`,
        `PartitionName=urgent Nodes=${NODE} PriorityTier=2`,
      ].flatMap((line) => (/^(Node|Partition)Name/.test(line) ? line : line.split(" "))),
    );

    const key = this.write("munge.key", [randomBytes(64).toString("hex")]);
    const files = ["socket", "pid-file", "seed-file"].map((name) => `--${name}=${folder}/munge.${name}`);
    const program = (name: string): string => join(dirname(slurmctld), name);
    this.daemons.start(
      program("munged"),
      "--foreground",
      "--force",
      "--origin=127.0.0.1",
      `--key-file=${key}`,
      ...files,
    );
    await eventually(async () => expect(existsSync(join(folder, "munge.socket"))).toBe(true));
    this.daemons.start(slurmctld, "-D");
    this.daemons.start(program("slurmd"), "-D");
    await eventually(async () => expect(await this.run("sinfo", "--noheader", "--format=%T")).toBe("idle"));
  }

  /** Resolves to the `ssh` of an executor's settings. */
  async startSshd(sshd: string): Promise<{ host: string; options: string[] }> {
    const [port] = await freePorts(1);
    const [hostKey, userKey] = ["host-key", "user-key"].map((name) => join(this.folder, name));
    for (const key of [hostKey, userKey]) await this.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key);
    const knownHosts = this.write("known-hosts", [`[127.0.0.1]:${port} ${readFileSync(`${hostKey}.pub`, "utf8")}`]);
    const configuration = this.write("sshd.conf", [
      `ListenAddress 127.0.0.1:${port}`,
      `HostKey ${hostKey}`,
      `AuthorizedKeysFile ${userKey}.pub`,
      `SetEnv SLURM_CONF=${this.env.SLURM_CONF}`,
      ...["AuthenticationMethods publickey", "StrictModes no", "PidFile none"],
    ]);
    // Debian's service makes this folder, and sshd does not start without it.
    mkdirSync("/run/sshd", { recursive: true });
    this.daemons.start(sshd, "-D", "-f", configuration);
    const options = ["-F", "none", "-p", String(port), "-i", userKey, "-o", `UserKnownHostsFile=${knownHosts}`];
    await eventually(async () => expect(await this.run("ssh", ...options, "127.0.0.1", "echo ready")).toBe("ready"));
    return { host: "127.0.0.1", options };
  }

  /** As when its power fails, and it is then put back in service. */
  async failNode(): Promise<void> {
    await this.run("scontrol", "update", `NodeName=${NODE}`, "State=DOWN", "Reason=test");
    await this.run("scontrol", "update", `NodeName=${NODE}`, "State=RESUME");
  }

  async stop(): Promise<void> {
    try {
      await this.run("scancel", "--me");
      await eventually(async () => expect(await this.run("squeue", "--noheader")).toBe(""));
    } finally {
      await this.daemons.stop();
      rmSync(this.folder, { recursive: true, force: true });
    }
  }

  private write(name: string, lines: string[]): string {
    writeFileSync(join(this.folder, name), `${lines.join("\n")}\n`, { mode: 0o600 });
    return join(this.folder, name);
  }
}
