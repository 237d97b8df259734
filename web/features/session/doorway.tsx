import { Center, Paper, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Logo } from "../../shared/layout/logo.tsx";
import { Page } from "../../shared/layout/page.tsx";

/** The frame of the pages that need no sign-in. */
export function Doorway({
  title,
  description,
  children,
}: {
  title: string;
  description?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <Center component="main" mih="90dvh" p="md">
      <Stack w={400} maw="100%">
        <Logo />
        <Paper p="lg">
          <Page title={title} description={description}>
            {children}
          </Page>
        </Paper>
      </Stack>
    </Center>
  );
}
