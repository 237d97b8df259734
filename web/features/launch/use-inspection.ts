import { skipToken, useQuery } from "@apollo/client/react";
import { useState } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import type { Domain } from "../../shared/domains.ts";
import { awaited, idsOf, type Uploads } from "../../shared/upload/use-uploads.ts";

const INSPECT = graphql(`
  query InspectUploads($uploadIds: [ID!]!, $domain: Domain, $columns: JSONObject, $kind: DatasetKind) {
    inspectUploads(uploadIds: $uploadIds, domain: $domain, columns: $columns, kind: $kind) {
      domain isAuthorsLayout isOnlyAnswerLog
      table { name headers rows problem fields { key description required header } }
    }
  }
`);

type Found = ResultOf<typeof INSPECT>["inspectUploads"];
type Kind = "RECORDS" | "ANSWER_LOG";
export type Table = NonNullable<Found["table"]>;

/** Where the user has overruled the server. */
interface Overrides {
  domain?: Domain;
  columns?: Record<string, string>;
}

export interface Inspection {
  /** How `importDataset` should read the files. */
  request: Overrides & { uploadIds: string[]; kind: Kind };
  /** With the columns that the server proposes. */
  found: Found | undefined;
  /** The table as the user's columns would read it. */
  mapped: Table | null | undefined;
  problem: string | undefined;
  /** Why the files cannot be imported yet. */
  waitingFor: string | undefined;
  override(overrides: Overrides): void;
}

/** Asks the server what the uploads hold, again with each change of the files, the domain or the columns. */
export function useInspection(uploads: Uploads, kind: Kind = "RECORDS"): Inspection {
  const [overrides, override] = useState<Overrides>({});
  // Overrides outlast a file that is added, such as a table of questions, and go with the last file.
  if (uploads.all.length === 0 && Object.keys(overrides).length > 0) override({});
  const uploading = awaited(uploads);
  const request = { uploadIds: idsOf(uploads), kind, ...overrides };
  const proposal = useQuery(INSPECT, uploading ? skipToken : { variables: { ...request, columns: undefined } });
  const mapping = useQuery(INSPECT, uploading ? skipToken : { variables: request });

  const found = uploading || proposal.error ? undefined : (proposal.data ?? proposal.previousData)?.inspectUploads;
  const mapped = (mapping.data ?? mapping.previousData)?.inspectUploads.table;
  const problem = uploading ? undefined : (proposal.error ?? mapping.error)?.message;

  function obstacle(): string | undefined {
    if (problem) return "The files cannot be read.";
    if (!mapping.data) return "Reading the files…";
    return mapped?.problem ? "The table cannot be read with these columns." : undefined;
  }

  return { request, found, mapped, problem, waitingFor: uploading ?? obstacle(), override };
}
