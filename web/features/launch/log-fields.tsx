import type { ReactNode } from "react";
import { Problem } from "../../shared/display/problem.tsx";
import { FileDrop } from "../../shared/upload/file-drop.tsx";
import type { Uploads } from "../../shared/upload/use-uploads.ts";
import { ColumnMapping } from "./column-mapping.tsx";
import type { Inspection } from "./use-inspection.ts";

const FORMATS =
  "A table of who answered what, when, and whether they were right: CSV, TSV, xlsx or JSON Lines, compressed or not. ASSISTments, KDD Cup, EdNet, FORGET-SE and Eedi files need no mapping.";

/** The files of an answer log and their columns. `inspection` comes from `useInspection(uploads, "ANSWER_LOG")`. */
export function LogFields({ uploads, inspection }: { uploads: Uploads; inspection: Inspection }): ReactNode {
  const { request, found, mapped, problem, override } = inspection;
  return (
    <>
      <FileDrop uploads={uploads} holding="learners'" formats={FORMATS} />
      <Problem message={problem} />
      {found?.table && (
        <ColumnMapping
          proposed={found.table}
          mapped={mapped ?? found.table}
          usualFields={["correct", "time", "skill"]}
          columns={request.columns ?? {}}
          onChange={(columns) => override({ columns })}
        />
      )}
    </>
  );
}
