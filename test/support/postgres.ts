import { execFileSync } from "node:child_process";
import { chownSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, it } from "vitest";
import { type LabOptions, TestLab, temporaryFolder } from "./lab.ts";
import { describeWith } from "./prerequisites.ts";

const NOBODY = 65_534;

/** A throwaway PostgreSQL cluster on a Unix socket. */
export class Postgres {
  private readonly folder = temporaryFolder();
  // PostgreSQL refuses to run as root.
  private readonly user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  readonly url = `postgresql://postgres@localhost/postgres?host=${this.folder}`;

  constructor(private readonly initdb: string) {
    if (this.user) chownSync(this.folder, NOBODY, NOBODY);
    this.run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync");
    this.start();
  }

  start(): void {
    this.run("pg_ctl", "start", "--wait", "--log", join(this.folder, "log"), "-o", `-k ${this.folder} -h ''`);
  }

  stop(): void {
    this.run("pg_ctl", "stop", "--wait", "--mode=fast");
  }

  remove(): void {
    this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private run(program: string, ...args: string[]): void {
    const options = { ...this.user, cwd: this.folder, stdio: "pipe" } as const;
    execFileSync(join(dirname(this.initdb), program), ["-D", join(this.folder, "data"), ...args], options);
  }
}

/** `itOnce` is for a slow test, which runs on the embedded database alone. */
type Suite = (lab: () => TestLab, itOnce: (name: string, test: () => Promise<void>) => void) => void;

/** Runs `suite` twice, with a server on each database. */
export function describeOnBothDatabases(name: string, options: LabOptions, suite: Suite): void {
  function withLab(startDatabase?: () => Postgres): void {
    let lab: TestLab;
    let postgres: Postgres | undefined;
    beforeAll(async () => {
      postgres = startDatabase?.();
      lab = await TestLab.start({
        ...options,
        env: { ...options.env, ...(postgres && { DATABASE_URL: postgres.url }) },
      });
    });
    afterAll(async () => {
      await lab?.stop();
      postgres?.remove();
    });
    suite(() => lab, startDatabase ? () => {} : it);
  }
  describe(`${name} (embedded)`, () => withLab());
  describeWith("PostgreSQL", `${name} (PostgreSQL)`, (initdb) => withLab(() => new Postgres(initdb)));
}
