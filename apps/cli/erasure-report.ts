/** An erasure's preview and its receipt, as text. */
import { formatCount } from "../../core/format.ts";

const COUNTS = {
  answers: "Answers as a student",
  poolAnswers: "Answers in the pool",
  adapters: "Adapters",
  results: "Results with their predictions",
  studyPositions: "Study positions with their ratings",
  cachedReplies: "Cached replies",
};

const EXTENT = `outOfReach scrubbed { place rows }
  holdings { dataset { id name } pseudonyms withdrawnJobs ${Object.keys(COUNTS).join(" ")} }`;
export const PREVIEW = `name uploads exportPath ${EXTENT}`;
export const RECEIPT = `id createdAt requestedBy completedAt liftedAt uploads freedBytes jobs { id status } ${EXTENT}`;

type Holding = Record<keyof typeof COUNTS, number | null> & {
  dataset: { id: string; name: string } | null;
  pseudonyms: string[];
  withdrawnJobs: string[];
};

interface Extent {
  holdings: Holding[];
  scrubbed: { place: string; rows: number }[] | null;
  outOfReach: string[];
}

export interface Preview extends Extent {
  name: string;
  uploads: string[];
  exportPath: string | null;
}

export interface Receipt extends Extent {
  id: string;
  createdAt: string;
  requestedBy: string;
  completedAt: string | null;
  liftedAt: string | null;
  uploads: number;
  jobs: { id: string; status: string }[];
}

const section = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? [[heading, ...lines.map((line) => `  ${line}`)].join("\n")] : [];

function describeHolding(holding: Holding): string[] {
  const { dataset, pseudonyms, withdrawnJobs } = holding;
  const where = dataset ? `${dataset.name} (${dataset.id})` : "A dataset that has been deleted";
  const counts = Object.entries(COUNTS).flatMap(([key, label]) => {
    const value = holding[key as keyof typeof COUNTS];
    return value === 0 ? [] : `${label}: ${value === null ? "not known" : formatCount(value)}`;
  });
  return section(where, [
    pseudonyms.length > 0 ? `Known as ${pseudonyms.join(", ")}` : "Not one of its students",
    ...counts,
    ...(withdrawnJobs.length > 0 ? [`Withdrawn, until \`students retrain\`: ${withdrawnJobs.join(", ")}`] : []),
  ]);
}

function describeExtent({ holdings, scrubbed, outOfReach }: Extent, uploads: string[]): string[] {
  return [
    ...holdings.flatMap(describeHolding),
    ...uploads,
    ...section("The name in text", scrubbed?.map(({ place, rows }) => `${place}: ${formatCount(rows)}`) ?? []),
    ...section("Out of the lab's reach", outOfReach),
  ];
}

export function describePreview(preview: Preview): string {
  const { name, holdings, uploads } = preview;
  const heading = holdings.length > 0 ? `Erasing ${name} would remove:` : `No dataset holds ${name}.`;
  return [heading, ...describeExtent(preview, section("Uploaded files, whoever else is in them", uploads))].join(
    "\n\n",
  );
}

export function describeReceipt(receipt: Receipt): string {
  const { id, createdAt, requestedBy, completedAt, liftedAt, uploads } = receipt;
  const heading = section(`Erasure ${id}`, [
    `Requested by ${requestedBy} at ${createdAt}`,
    completedAt ? `Complete at ${completedAt}` : "Not complete yet",
    ...(liftedAt ? [`Lifted at ${liftedAt}`] : []),
  ]);
  return [...heading, ...describeExtent(receipt, [`Uploaded files deleted: ${uploads}`])].join("\n\n");
}
