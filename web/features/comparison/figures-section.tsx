import type { ReactNode } from "react";
import type { ReportRequest } from "../../../core/reports/request.ts";
import type { Enum } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { ExportMenu } from "../../shared/display/export-menu.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { QueryLink, type QuerySource } from "../../shared/table/query-link.tsx";

interface FiguresSectionProps {
  title: string;
  description: string;
  provenance: Enum<"Provenance"> | Enum<"Provenance">[];
  caveats?: string[];
  source?: QuerySource;
  /** Offers the section's table as files. */
  download?: ReportRequest;
  children: ReactNode;
}

/** A section of figures, which always says where they come from. */
export function FiguresSection({
  provenance,
  caveats,
  source,
  download,
  children,
  ...section
}: FiguresSectionProps): ReactNode {
  const label = `“${section.title}”`;
  return (
    <Section
      badges={[provenance].flat().map((each) => <ProvenanceBadge key={each} provenance={each} />)}
      actions={
        (source || download) && (
          <>
            {download && <ExportMenu label={label} request={download} />}
            {source && <QueryLink label={label} source={source} />}
          </>
        )
      }
      {...section}
    >
      {children}
      {caveats?.map((caveat) => (
        <Caveat key={caveat}>{caveat}</Caveat>
      ))}
    </Section>
  );
}
