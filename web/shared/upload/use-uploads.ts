import { useRef, useState } from "react";
import { uploadFile } from "../api/upload.ts";

export interface Upload {
  key: number;
  file: File;
  progress: number;
  /** The server's id, once the whole file has arrived. */
  id?: string;
  problem?: string;
  controller: AbortController;
}

export interface Uploads {
  all: Upload[];
  add(files: File[]): void;
  remove(upload: Upload): void;
}

/** Files start uploading when they are added, while the rest of the form is filled in. */
export function useUploads(): Uploads {
  const [all, setAll] = useState<Upload[]>([]);
  const nextKey = useRef(0);

  function start(file: File): void {
    const key = nextKey.current++;
    const controller = new AbortController();
    const update = (changes: Partial<Upload>): void =>
      setAll((uploads) => uploads.map((upload) => (upload.key === key ? { ...upload, ...changes } : upload)));
    setAll((uploads) => [...uploads, { key, file, progress: 0, controller }]);
    uploadFile(file, (progress) => update({ progress }), controller.signal).then(
      (id) => update({ id }),
      (error: Error) => update({ problem: error.message }),
    );
  }

  return {
    all,
    add: (files) => files.forEach(start),
    remove({ key, controller }) {
      controller.abort();
      setAll((uploads) => uploads.filter((upload) => upload.key !== key));
    },
  };
}

/** Why the uploads cannot be used yet, if they cannot. */
export function awaited({ all }: Uploads): string | undefined {
  if (all.length === 0) return "Add a file to begin.";
  if (all.some(({ problem }) => problem)) return "Remove the file that failed.";
  return all.every(({ id }) => id) ? undefined : "Uploading…";
}

export function idsOf({ all }: Uploads): string[] {
  return all.flatMap(({ id }) => id ?? []);
}
