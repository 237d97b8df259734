import { CloseButton, Group, Progress, Stack, Text } from "@mantine/core";
import { FileUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatBytes } from "../display/format.ts";
import classes from "./file-drop.module.css";
import type { Upload, Uploads } from "./use-uploads.ts";

function UploadRow({ upload, onRemove }: { upload: Upload; onRemove: () => void }): ReactNode {
  const { file, progress, id, problem } = upload;
  return (
    <Stack gap={4}>
      <Group gap="xs" wrap="nowrap">
        <Text size="sm" fw={500} flex={1} truncate>
          {file.name}
        </Text>
        <Text size="xs" c="dimmed">
          {formatBytes(file.size)}
          {!problem && ` · ${id ? "Uploaded" : `${Math.floor(progress * 100)}%`}`}
        </Text>
        <CloseButton size="sm" aria-label={`Remove ${file.name}`} onClick={onRemove} />
      </Group>
      {problem ? (
        <Text size="xs" c="var(--mantine-color-error)" role="alert">
          {problem}
        </Text>
      ) : (
        <Progress
          size="xs"
          value={id ? 100 : progress * 100}
          color={id && "teal"}
          aria-label={`Upload of ${file.name}`}
        />
      )}
    </Stack>
  );
}

interface FileDropProps {
  uploads: Uploads;
  /** As in "game files". */
  holding: string;
  formats: string;
}

export function FileDrop({ uploads, holding, formats }: FileDropProps): ReactNode {
  const [hovering, setHovering] = useState(false);
  return (
    <Stack gap="sm">
      <label className={classes.zone} data-hovering={hovering || undefined}>
        <FileUp size={26} strokeWidth={1.5} />
        <Text component="span" size="sm" fw={550}>
          Drop {holding} files here, or choose them
        </Text>
        <Text component="span" size="xs" c="dimmed">
          {formats}
        </Text>
        <input
          type="file"
          multiple
          onDragEnter={() => setHovering(true)}
          onDragLeave={() => setHovering(false)}
          onDrop={() => setHovering(false)}
          onChange={({ currentTarget }) => {
            uploads.add([...(currentTarget.files ?? [])]);
            // Or choosing the same file again, after removing it, would change nothing.
            currentTarget.value = "";
          }}
        />
      </label>
      {uploads.all.map((upload) => (
        <UploadRow key={upload.key} upload={upload} onRemove={() => uploads.remove(upload)} />
      ))}
    </Stack>
  );
}
