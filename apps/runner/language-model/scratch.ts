import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const newFolder = (): Promise<string> => mkdtemp(join(tmpdir(), "studentsim-"));
export const removeFolder = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true });

export async function withFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await newFolder();
  return work(folder).finally(() => removeFolder(folder));
}
