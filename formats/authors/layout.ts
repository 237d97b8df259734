/** Where the authors' code keeps a domain's records, in either of its revisions. */
import { DOMAINS, type Domain } from "../../core/records.ts";

/** Where a data folder has several of these, the first holds what was trained on and the others are its ingredients. */
export const POOL_FILES = ["pooled/train", "stage1_pooled", "stage1_st"];
export const TRAIN_FOLDERS = ["stage2", "players", "stage2_st"];
/** The earlier revision keeps math's guided training records apart. */
export const GUIDED_TRAIN_FOLDER = "stage2_mt";
export const TEST_FOLDERS = { single: "test_st", guided: "test_mt" };

const STUDENT_FOLDERS = [...TRAIN_FOLDERS, GUIDED_TRAIN_FOLDER, ...Object.values(TEST_FOLDERS)];
const RECORD_FILE = new RegExp(
  `^(?<root>.*/)?(?:(?<pool>${POOL_FILES.join("|")})|(?<folder>${STUDENT_FOLDERS.join("|")})/(?<student>[^/]+))\\.jsonl$`,
);

export interface Slot {
  /** The data folder's own path. */
  root: string;
  /** One of the pool's files or the students' folders. */
  part: string;
  /** Null for the pool. */
  student: string | null;
}

export function slotOf(path: string): Slot | null {
  const groups = RECORD_FILE.exec(path)?.groups;
  if (!groups) return null;
  return { root: groups.root ?? "", part: groups.pool ?? groups.folder, student: groups.student ?? null };
}

/** The names that the authors' later revision reads by default. */
export function trainingPaths(domain: Domain): { pool: string; folder: string } {
  return domain === "chess" ? { pool: "pooled/train", folder: "players" } : { pool: "stage1_pooled", folder: "stage2" };
}

/** The last domain that a path has as a word of its own. */
export function domainNamedIn(path: string): Domain | undefined {
  const words = path.toLowerCase().split(/[^a-z\d]+/);
  return words.flatMap((word) => DOMAINS.filter((domain) => domain === word)).at(-1);
}
