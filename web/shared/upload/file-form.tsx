import type { ReactNode } from "react";
import { refreshQueries } from "../api/client.ts";
import { ServerForm, type ServerFormProps } from "../form/server-form.tsx";
import { FileDrop } from "./file-drop.tsx";
import { awaited, useUploads } from "./use-uploads.ts";

interface FileFormProps<Values> extends Pick<ServerFormProps<Values>, "form" | "submitLabel" | "children"> {
  /** As in "response files". */
  holding: string;
  formats?: string;
  onFile: (uploadId: string, values: Values) => Promise<unknown>;
  onDone: () => void;
}

/** Sends its files in turn. Those that were taken leave the list, so that after a refusal it holds what is left. */
export function FileForm<Values extends object>(props: FileFormProps<Values>): ReactNode {
  const { holding, formats = "CSV, TSV, xlsx or JSON Lines", onFile, onDone, children, ...form } = props;
  const uploads = useUploads();
  const isReady = !awaited(uploads);

  async function send(values: Values): Promise<void> {
    for (const upload of uploads.all) {
      await onFile(upload.id ?? "", values);
      uploads.remove(upload);
      void refreshQueries();
    }
    onDone();
  }

  return (
    <ServerForm {...form} waitingFor={!isReady && "Waiting for files"} onSubmit={send}>
      <FileDrop uploads={uploads} holding={holding} formats={formats} />
      {children}
    </ServerForm>
  );
}
