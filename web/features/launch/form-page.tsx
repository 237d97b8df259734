import { Box } from "@mantine/core";
import type { ReactNode } from "react";
import { Page } from "../../shared/layout/page.tsx";
import { useIsLead } from "../../shared/session.ts";

interface FormPageProps {
  title: string;
  parent: { label: string; href: string };
  description: string;
  /** Ends the sentence "Only leads can". */
  action: string;
  children: ReactNode;
}

/** A page that is one form for launching work. Others than leads are told why it is empty. */
export function FormPage({ title, parent, description, action, children }: FormPageProps): ReactNode {
  const isLead = useIsLead();
  return (
    <Box maw={760} mx="auto">
      <Page title={title} parent={parent} description={isLead ? description : `Only leads can ${action}.`}>
        {isLead && children}
      </Page>
    </Box>
  );
}
