/** Invented files in the layout of the StudentSim authors. Only the headings that readers look for are theirs. */
import { Readable } from "node:stream";
import { strToU8, zipSync } from "fflate";
import { parseFen, START_FEN, toFen } from "../../core/chess/fen.ts";
import { legalMoves } from "../../core/chess/legal-moves.ts";
import { toUci } from "../../core/chess/move.ts";
import { Random } from "../../core/random.ts";
import type { Domain } from "../../core/records.ts";
import type { SourceFile } from "../../formats/source-file.ts";
import type { Api } from "./api.ts";
import { settled } from "./experiments.ts";

export interface ChatRow {
  messages: { role: string; content: string }[];
  [key: string]: unknown;
}

export const chat = (turns: string[], otherKeys = {}): ChatRow => ({
  messages: turns.map((content, index) => ({ role: index % 2 === 0 ? "user" : "assistant", content })),
  ...otherKeys,
});

export const jsonLines = (rows: object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export function fileOf(name: string, content: string | Uint8Array): SourceFile {
  return { name, open: () => Readable.from([Buffer.from(content)], { objectMode: false }) };
}

export function zipOf(files: Record<string, string>): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])), { level: 1 });
}

export const chessPrompt = (fen: string, player = "a player"): string =>
  `Player context:\n  Style: that of ${player}\n\nThe board in FEN notation is:\n${fen}\n\nYour move?`;

export const essayPrompt = (topic: string): string =>
  `Learner profile:\n  Name: someone\n\n  [Old topic] (graded 90): 'Hello.'\n\nThe task:\n  Topic: ${topic}\n  Level: 4 (unit 2)\n`;

export const withOptions = (text: string, options: string[]): string =>
  `${text}\n\nMultiple-choice options:\n${options.map((option, index) => `  ${"ABCD"[index]}) ${option}`).join("\n")}\n\nOne letter, please.`;

export const mathPrompt = (question: string, student = "someone"): string =>
  `Student profile:\n  Student: ${student}\n\nThe problem:\n[Skill: Ratios, Halving]\n${question}`;

/** Endless rows of one student's. Those of the test folders name their mode. */
type Inventor = (student: string, random: Random) => (isGuided: boolean) => ChatRow;

const CHESS_MODES = ["error_remediation", "comparative", "strategic", "socratic"];
const MAX_PLIES = 80;

const INVENTORS: Record<Domain, Inventor> = {
  chess(student, random) {
    let board = parseFen(START_FEN);
    return (isGuided) => {
      if (board.ply >= MAX_PLIES || legalMoves(board).length < 2) board = parseFen(START_FEN);
      const [played, better] = random.shuffle(legalMoves(board));
      const turns = [chessPrompt(toFen(board), student), toUci(played)];
      board.make(played);
      if (!isGuided) return chat(turns, { elo_self: 1400 });
      const mode = random.pick(CHESS_MODES);
      const guidance = mode === "error_remediation" ? `Play ${toUci(better)}.` : "What else could move?";
      return chat([...turns, guidance, toUci(better)], { instruction_type: mode });
    };
  },
  l2: (student, random) => (isGuided) => {
    const count = random.pick(["two", "three", "nine"]);
    const turns = [essayPrompt(`Pets ${random.next()}`), `I has ${count} cats, says ${student} (${random.next()}).`];
    if (!isGuided) return chat(turns);
    const tutorTurn = `Here there is a verb issue.\n\nExcerpt:\n  ...I [WRONG: 'has'] ${count} cats...\n\nMend it.`;
    return chat([...turns, tutorTurn, "have"], { instruction_type: "point" });
  },
  math: (student, random) => (isGuided) => {
    const half = 3 + Math.floor(random.next() * 1e6);
    const choices = (): string[] => random.shuffle([half, 4 * half, half - 1].map(String));
    const [first, second] = [choices(), choices()];
    const letterOf = (options: string[], answer: number): string => "ABC"[options.indexOf(String(answer))];
    const turns = [withOptions(mathPrompt(`Halve ${2 * half}.`, student), first), letterOf(first, 4 * half)];
    if (!isGuided) return chat(turns, { candidates: { A: first[0], B: first[1], C: first[2] } });
    const tutorTurn = withOptions("Does halving make more?", second);
    return chat([...turns, tutorTurn, letterOf(second, half)], { instruction_type: "socratic" });
  },
};

const SIZES = { students: 2, pool: 40, train: 10, single: 6, guided: 4 };

/** A whole data folder, as rows by path. */
export function inventFolder(domain: Domain, sizes: Partial<typeof SIZES> = {}): Record<string, ChatRow[]> {
  const { students, pool, train, single, guided } = { ...SIZES, ...sizes };
  const rows = (who: string, part: string, length: number, isGuided: (index: number) => boolean): ChatRow[] => {
    const invent = INVENTORS[domain](who, new Random(1, `${who} ${part}`));
    return Array.from({ length }, (_, index) => invent(isGuided(index)));
  };
  const oneInFive = (index: number): boolean => index % 5 === 4;
  const [poolFile, trainFolder] = domain === "chess" ? ["pooled/train", "players"] : ["stage1_pooled", "stage2"];
  const folder = { [`data/${domain}/${poolFile}.jsonl`]: rows("the pool", "pool", pool, oneInFive) };
  for (let number = 0; number < students; number++) {
    const id = `p${String(number).padStart(2, "0")}`;
    folder[`data/${domain}/${trainFolder}/${id}.jsonl`] = rows(id, "train", train, oneInFive);
    folder[`data/${domain}/test_st/${id}.jsonl`] = rows(id, "single", single, () => false);
    folder[`data/${domain}/test_mt/${id}.jsonl`] = rows(id, "guided", guided, () => true);
  }
  return folder;
}

export function textsOf(folder: Record<string, object[]>): Record<string, string> {
  return Object.fromEntries(Object.entries(folder).map(([path, rows]) => [path, jsonLines(rows)]));
}

/** Imports a data folder, and gives it an experiment that trains nothing. */
export async function openExperiment(
  api: Api,
  archive: Uint8Array,
  options = {},
): Promise<{ datasetId: string; experimentId: string }> {
  const input = { uploadIds: [await api.upload("data.zip", archive)], ...options };
  const { importDataset } = await api.query(
    "mutation ($input: ImportDatasetInput!) { importDataset(input: $input) { id } }",
    { input },
  );
  const launch = "mutation ($id: ID!) { launchExperiment(input: { datasetId: $id, train: false }) { id } }";
  const { launchExperiment } = await api.query(launch, importDataset);
  await settled(api, launchExperiment.id);
  return { datasetId: importDataset.id, experimentId: launchExperiment.id };
}
