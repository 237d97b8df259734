import type { ReactNode } from "react";
import { refreshQueries } from "../../shared/api/client.ts";
import { ServerForm, type ServerFormProps } from "../../shared/form/server-form.tsx";
import { FileDrop } from "../launch/file-drop.tsx";
import { useUploads } from "../launch/use-uploads.ts";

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
  const isReady = uploads.all.length > 0 && uploads.all.every(({ id }) => id);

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
