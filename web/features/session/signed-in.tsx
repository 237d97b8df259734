"use client";

import { useMutation, useQuery } from "@apollo/client/react";
import { Button, Code, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { reportFailure } from "../../shared/form/action-button.tsx";
import { Shell } from "../../shared/layout/shell.tsx";
import { routes } from "../../shared/routes.ts";
import { MeContext, SESSION } from "../../shared/session.ts";
import { LiveJobs } from "../jobs/live-jobs.tsx";
import { MyStudiesPage } from "../rating/my-studies-page.tsx";
import { Doorway } from "./doorway.tsx";
import { SignInPage } from "./sign-in-page.tsx";

const SIGN_OUT = graphql("mutation SignOut { signOut }");

/** Shows its page to those who may read it. Others sign in on the spot, so that a shared link still leads there. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  const { data, previousData, error } = useQuery(SESSION, { ssr: false });
  const [signOut] = useMutation(SIGN_OUT, { onCompleted: () => window.location.assign(routes.experiments) });
  const session = data ?? previousData;
  if (!session) {
    return (
      error && (
        <Doorway title="The server did not answer" description={error.message}>
          <Button onClick={() => window.location.reload()}>Try again</Button>
        </Doorway>
      )
    );
  }
  if (session.needsFirstLead && !session.me) {
    return (
      <Doorway title="Welcome" description="This lab has no lead yet.">
        <Text size="sm">
          Open the <Code>/join/</Code> link that the server printed when it started. It makes you the first lead.
        </Text>
      </Doorway>
    );
  }
  if (!session.me) return <SignInPage />;
  return (
    <MeContext value={session.me}>
      <Shell me={session.me} onSignOut={() => signOut().catch(reportFailure)}>
        {session.me.role === "ANNOTATOR" ? <MyStudiesPage /> : <LiveJobs>{children}</LiveJobs>}
      </Shell>
    </MeContext>
  );
}
