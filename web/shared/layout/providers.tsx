"use client";

import { ApolloProvider } from "@apollo/client/react";
import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { type ReactNode, Suspense } from "react";
import { client } from "../api/client.ts";
import { AddressProvider } from "../url-state.ts";
import { accessibleColors, theme } from "./theme.ts";

export function Providers({ children }: { children: ReactNode }): ReactNode {
  return (
    <MantineProvider theme={theme} cssVariablesResolver={accessibleColors} defaultColorScheme="auto">
      <Notifications />
      <ApolloProvider client={client}>
        {/* Pages read the query string, which is unknown when they are exported. */}
        <Suspense>
          <AddressProvider>{children}</AddressProvider>
        </Suspense>
      </ApolloProvider>
    </MantineProvider>
  );
}
