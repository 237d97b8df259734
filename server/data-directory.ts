/** Who owns a data directory, and how the command line finds that server. */
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { tryLock, waitForLock } from "fs-native-extensions";
import { checkFormat } from "./data-format.ts";

export interface Announcement {
  url: string;
  token: string;
  pid: number;
}

const announcementPath = (directory: string): string => join(directory, "server.json");
const openVisitors = (directory: string): number => openSync(join(directory, "visitors.lock"), "a+");

export class DataDirectory {
  private constructor(
    readonly path: string,
    private readonly lock: number,
  ) {}

  /** Null if another process has it. The lock is the kernel's, so it ends with its process, however that ends. */
  static claim(directory: string): DataDirectory | null {
    checkFormat(directory);
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    const lock = openSync(join(directory, "server.lock"), "a+");
    if (!tryLock(lock)) {
      closeSync(lock);
      return null;
    }
    rmSync(announcementPath(directory), { force: true });
    return new DataDirectory(resolve(directory), lock);
  }

  /** Null until the owner is ready. */
  static announcementIn(directory: string): Announcement | null {
    const path = announcementPath(directory);
    return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : null;
  }

  /** Keeps a command's own server from stopping until the function that this gives is called. */
  static async visit(directory: string): Promise<() => void> {
    const visitors = openVisitors(directory);
    await waitForLock(visitors, { shared: true });
    return () => closeSync(visitors);
  }

  /** Waits for those who are visiting, and withdraws the announcement before any other can come. */
  async closeToVisitors(onWait: () => void): Promise<void> {
    const visitors = openVisitors(this.path);
    const warning = setTimeout(onWait, 1000);
    await waitForLock(visitors);
    clearTimeout(warning);
    rmSync(announcementPath(this.path), { force: true });
    closeSync(visitors);
  }

  announce(announcement: Announcement): void {
    const path = announcementPath(this.path);
    writeFileSync(`${path}.new`, JSON.stringify(announcement), { mode: 0o600 });
    renameSync(`${path}.new`, path);
  }

  release(): void {
    rmSync(announcementPath(this.path), { force: true });
    closeSync(this.lock);
  }
}
