import type { ReactNode } from "react";
import type { Enum } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { QueryLink, type QuerySource } from "../../shared/table/query-link.tsx";

interface FiguresSectionProps {
  title: string;
  description: string;
  provenance: Enum<"Provenance"> | Enum<"Provenance">[];
  caveats?: string[];
  source?: QuerySource;
  children: ReactNode;
}

/** A section of figures, which always says where they come from. */
export function FiguresSection({ provenance, caveats, source, children, ...section }: FiguresSectionProps): ReactNode {
  return (
    <Section
      badges={[provenance].flat().map((each) => <ProvenanceBadge key={each} provenance={each} />)}
      actions={source && <QueryLink label={`“${section.title}”`} source={source} />}
      {...section}
    >
      {children}
      {caveats?.map((caveat) => (
        <Caveat key={caveat}>{caveat}</Caveat>
      ))}
    </Section>
  );
}
