/** A dataset as a data folder in the layout of the authors' later revision. */
import { chatOf } from "../../core/chat.ts";
import type { ChessProblem } from "../../core/domains/chess/problem.ts";
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import type { MathProblem } from "../../core/domains/math/problem.ts";
import { earlierProfiles, historiesIn } from "../../core/language-models/examples.ts";
import { type Domain, type LearnerRecord, targetOf } from "../../core/records.ts";
import type { ArchiveEntry } from "../write-archive.ts";
import { CARRIED_KEY, packCarried } from "./carried-record.ts";
import { TEST_FOLDERS, trainingPaths } from "./layout.ts";

type AnyRecord = LearnerRecord<unknown>;

export interface ExportedStudent {
  pseudonym: string;
  train(): Promise<AnyRecord[]>;
  test(): Promise<AnyRecord[]>;
}

export interface ExportedDataset {
  domain: Domain;
  isSynthetic: boolean;
  /** In batches. */
  pool(): AsyncIterable<AnyRecord[]>;
  students: ExportedStudent[];
}

const RECORDS_PER_CHUNK = 500;

export function folderEntries(dataset: ExportedDataset): ArchiveEntry[] {
  const { domain, pool, students } = dataset;
  const rules = DOMAIN_RULES[domain];
  const paths = trainingPaths(domain);

  async function* poolText(): AsyncGenerator<string> {
    let position = 0;
    for await (const history of historiesIn(rules, pool())) {
      const profileAt = earlierProfiles(rules, history);
      yield* inChunks(history, (record, index) => rowOf(dataset, record, position++, profileAt(index)));
    }
  }

  async function* trainText(student: ExportedStudent): AsyncGenerator<string> {
    const train = await student.train();
    const profileAt = earlierProfiles(rules, train);
    yield* inChunks(train, (record, index) => rowOf(dataset, record, index, profileAt(index)));
  }

  async function* testText(student: ExportedStudent, kind: AnyRecord["kind"]): AsyncGenerator<string> {
    const profile = rules.profile(await student.train());
    yield* inChunks(await student.test(), (record, index) =>
      record.kind === kind ? rowOf(dataset, record, index, profile, scoringKeys(domain, record)) : "",
    );
  }

  return [
    { path: "roster.json", text: () => [`${JSON.stringify(students.map(({ pseudonym }) => pseudonym))}\n`] },
    { path: `${paths.pool}.jsonl`, text: poolText },
    ...students.flatMap((student) => [
      { path: `${paths.folder}/${student.pseudonym}.jsonl`, text: () => trainText(student) },
      { path: `${TEST_FOLDERS.single}/${student.pseudonym}.jsonl`, text: () => testText(student, "single") },
      { path: `${TEST_FOLDERS.guided}/${student.pseudonym}.jsonl`, text: () => testText(student, "guided") },
    ]),
  ].map((entry) => ({ ...entry, path: `data/${domain}/${entry.path}` }));
}

/** Each test record's id and conversation, without its target: what a model needs in order to answer. */
export async function* testQuestions({ domain, students }: ExportedDataset): AsyncGenerator<string> {
  const rules = DOMAIN_RULES[domain];
  for (const { pseudonym, train, test } of students) {
    const profile = rules.profile(await train());
    yield* inChunks(await test(), (record) => {
      const mode = record.kind === "guided" ? record.mode : null;
      return `${JSON.stringify({ student: pseudonym, record: record.id, mode, messages: chatOf(rules, record, profile) })}\n`;
    });
  }
}

function* inChunks(records: AnyRecord[], lineOf: (record: AnyRecord, index: number) => string): Generator<string> {
  for (let start = 0; start < records.length; start += RECORDS_PER_CHUNK) {
    yield records
      .slice(start, start + RECORDS_PER_CHUNK)
      .map((record, index) => lineOf(record, start + index))
      .join("");
  }
}

function rowOf(
  { domain, isSynthetic }: ExportedDataset,
  record: AnyRecord,
  position: number,
  profile: string,
  otherKeys = {},
): string {
  const messages = [...chatOf(DOMAIN_RULES[domain], record, profile), { role: "assistant", content: targetOf(record) }];
  const [prompt, answer, tutorTurn, correction] = messages.map(({ content }) => content);
  const revision = record.kind === "guided" ? { tutorTurn, correction, mode: record.mode } : undefined;
  const row = {
    messages,
    // In every row, because a reader that infers the columns from the first rows fails on one that appears later.
    instruction_type: revision?.mode ?? "",
    ...otherKeys,
    ...(isSynthetic && { synthetic: true }),
    [CARRIED_KEY]: packCarried(domain, { position, record }, { prompt, answer, revision }),
  };
  return `${JSON.stringify(row)}\n`;
}

/** Maia2 reads a rating, and takes 0 as unknown. Math fidelity ranks the candidates. */
function scoringKeys(domain: Domain, { kind, problem }: AnyRecord): object {
  if (domain === "chess") return { elo_self: (problem as ChessProblem).rating ?? 0 };
  if (domain !== "math" || kind === "guided") return {};
  return { candidates: Object.fromEntries((problem as MathProblem).options.map(({ letter, text }) => [letter, text])) };
}
