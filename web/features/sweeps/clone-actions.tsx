import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { useIsLead } from "../../shared/session.ts";
import type { YamlDialogProps } from "./yaml-dialog.tsx";

// It brings a YAML parser, which most visits do not need.
const YamlDialog = dynamic(() => import("./yaml-dialog.tsx").then((loaded) => loaded.YamlDialog));

export function CloneActions({ of }: Pick<YamlDialogProps, "of">): ReactNode {
  const isLead = useIsLead();
  return (
    <>
      <DialogButton label="YAML" title={`This ${of.kind} as a file`} wide>
        {() => <YamlDialog of={of} />}
      </DialogButton>
      {isLead && (
        <DialogButton label="Clone" title={`Clone this ${of.kind}, with any changes`} wide>
          {() => <YamlDialog of={of} clones />}
        </DialogButton>
      )}
    </>
  );
}
