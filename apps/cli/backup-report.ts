import { formatCount } from "../../core/format.ts";
import type { Backup } from "../../server/backup/read-backup.ts";

export interface BackupSummary {
  takenAt: string;
  rows: number;
  files: number;
  unsoundFiles: string[];
}

export function summarize({ manifest, seal }: Backup): BackupSummary {
  return {
    takenAt: manifest.takenAt,
    rows: manifest.tables.reduce((total, { rows }) => total + rows, 0),
    files: Object.keys(seal.hashes).filter((name) => name.startsWith("files/")).length,
    unsoundFiles: seal.unsoundFiles,
  };
}

export function describeContents({ takenAt, rows, files, unsoundFiles }: BackupSummary): string {
  const contents = `${formatCount(rows)} rows and ${formatCount(files)} files, as of ${takenAt}.`;
  if (unsoundFiles.length === 0) return contents;
  return `${contents}\nThese stored files were damaged, lost or just being deleted: ${unsoundFiles.join(", ")}.`;
}
