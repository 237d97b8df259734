import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import type { ReactNode } from "react";

export function DownloadButton({ label, path }: { label: string; path: string }): ReactNode {
  return (
    <Button component="a" href={path} download size="xs" variant="default" leftSection={<Download size={14} />}>
      {label}
    </Button>
  );
}
