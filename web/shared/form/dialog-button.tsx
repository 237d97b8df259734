import { Button, Modal } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { ReactNode } from "react";

interface DialogProps {
  title: string;
  wide?: boolean;
  opened: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, wide, opened, onClose, children }: DialogProps): ReactNode {
  return (
    <Modal.Root opened={opened} onClose={onClose} size={wide ? "xl" : "md"} centered>
      <Modal.Overlay />
      <Modal.Content>
        {/* Mantine's <header> would be a second banner on the page. */}
        <Modal.Header role="presentation">
          <Modal.Title fw={600}>{title}</Modal.Title>
          <Modal.CloseButton aria-label="Close" />
        </Modal.Header>
        <Modal.Body>{children}</Modal.Body>
      </Modal.Content>
    </Modal.Root>
  );
}

interface DialogButtonProps {
  label: string;
  title?: string;
  primary?: boolean;
  wide?: boolean;
  /** Mounted afresh each time the dialog opens. */
  children: (close: () => void) => ReactNode;
}

export function DialogButton({ label, title = label, primary, wide, children }: DialogButtonProps): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant={primary ? "filled" : "default"} size="xs" onClick={open}>
        {label}
      </Button>
      <Dialog title={title} wide={wide} opened={opened} onClose={close}>
        {children(close)}
      </Dialog>
    </>
  );
}
