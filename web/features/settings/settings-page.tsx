"use client";

import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Page } from "../../shared/layout/page.tsx";
import { UrlTabs } from "../../shared/layout/url-tabs.tsx";
import { useIsLead } from "../../shared/session.ts";
import { Account } from "./account.tsx";
import { Invitations } from "./invitations.tsx";
import { Storage } from "./storage.tsx";
import { Tokens } from "./tokens.tsx";
import { Users } from "./users.tsx";

export function SettingsPage(): ReactNode {
  const isLead = useIsLead();
  return (
    <Page title="Settings">
      <UrlTabs
        tabs={[
          { key: "tokens", label: "API tokens", content: <Tokens /> },
          ...(isLead
            ? [
                {
                  key: "people",
                  label: "People",
                  content: (
                    <Stack>
                      <Users />
                      <Invitations />
                    </Stack>
                  ),
                },
                { key: "storage", label: "Disk space", content: <Storage /> },
              ]
            : []),
          { key: "account", label: "Account", content: <Account /> },
        ]}
      />
    </Page>
  );
}
