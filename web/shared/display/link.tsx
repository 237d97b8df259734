import { Anchor, Button, type ButtonProps } from "@mantine/core";
import NextLink from "next/link";
import type { ReactNode } from "react";

export function Link({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Anchor component={NextLink} href={href} prefetch={false} fz="inherit" lh="inherit" fw={500}>
      {children}
    </Anchor>
  );
}

export function LinkButton(props: ButtonProps & { href: string }): ReactNode {
  return <Button component={NextLink} prefetch={false} size="xs" {...props} />;
}
