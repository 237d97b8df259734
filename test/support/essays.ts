/** Synthetic essays with known errors, written out in each format that the importer reads. */
import { Readable } from "node:stream";
import { Random } from "../../core/random.ts";
import type { SourceFile } from "../../formats/source-file.ts";

interface Slip {
  before: string;
  wrong: string;
  correction: string;
  after: string;
  labels: { m2: string; brat: string; efcamdat: string };
}

export interface SyntheticEssay {
  student: string;
  time: string;
  topic: string;
  /** Each has one error or none, and no full stop yet. */
  sentences: (Slip | string)[];
}

const SLIPS: Slip[] = [
  {
    before: "My ",
    wrong: "freind",
    correction: "friend",
    after: " likes the",
    labels: labelled("R:SPELL", "Spelling", "SP"),
  },
  { before: "They ", wrong: "has", correction: "have", after: " a", labels: labelled("R:VERB:SVA", "Person", "AG") },
  {
    before: "We entered ",
    wrong: "into",
    correction: "",
    after: " the",
    labels: labelled("U:PREP", "Prepositions", "D"),
  },
];
const ADJECTIVES = ["big", "small", "quiet", "new", "green", "warm", "busy", "lovely"];
const NOUNS = ["house", "garden", "library", "kitchen", "market", "museum", "school", "station"];

function labelled(m2: string, brat: string, efcamdat: string): Slip["labels"] {
  return { m2, brat, efcamdat };
}

/** Each student keeps to one kind of error, so their own texts are more like theirs than another student's are. */
export function syntheticEssays({ students = 4, essays = 1, sentences = 24, seed = 1 } = {}): SyntheticEssay[] {
  const random = new Random(seed, "essays");
  let page = 0;
  return Array.from({ length: students * essays }, (_, index) => {
    const [student, day] = [index % students, Math.floor(index / students)];
    const slip = SLIPS[student % SLIPS.length];
    return {
      student: `synthetic${student + 1}`,
      time: new Date(Date.UTC(2024, 0, 1 + day)).toISOString(),
      topic: `Synthetic topic ${day + 1}`,
      sentences: Array.from({ length: sentences }, (_, number) => {
        const thing = `${random.pick(ADJECTIVES)} ${random.pick(NOUNS)} on page ${++page}`;
        return number % 2 === 0 ? { ...slip, after: `${slip.after} ${thing}` } : `There is a ${thing}`;
      }),
    };
  });
}

function withOffsets({ sentences }: SyntheticEssay): {
  text: string;
  edits: (Slip & { start: number; end: number })[];
} {
  const edits = [];
  let text = "";
  for (const sentence of sentences) {
    if (typeof sentence !== "string") {
      const start = text.length + sentence.before.length;
      edits.push({ ...sentence, start, end: start + sentence.wrong.length });
    }
    text += `${plain(sentence)}.\n`;
  }
  return { text, edits };
}

function plain(sentence: Slip | string): string {
  return typeof sentence === "string" ? sentence : sentence.before + sentence.wrong + sentence.after;
}

export function asJsonLines(essays: SyntheticEssay[]): string {
  const lines = essays.map((essay) => {
    const { text, edits } = withOffsets(essay);
    const written = edits.map(({ start, end, wrong, correction, labels }) => ({
      start,
      end,
      wrong,
      correction,
      type: labels.m2,
    }));
    return `${JSON.stringify({ student: essay.student, time: essay.time, topic: essay.topic, text, edits: written })}\n`;
  });
  return lines.join("");
}

export function asM2({ sentences }: SyntheticEssay): string {
  const blocks = sentences.map((sentence) => {
    if (typeof sentence === "string") return `S ${sentence} .\nA -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0\n`;
    const start = sentence.before.trim().split(" ").length;
    const edit = [`${start} ${start + 1}`, sentence.labels.m2, sentence.correction, "REQUIRED", "-NONE-", 0];
    return `S ${plain(sentence)} .\nA ${edit.join("|||")}\n`;
  });
  return blocks.join("\n");
}

export function asBrat(essay: SyntheticEssay): { txt: string; ann: string } {
  const { text, edits } = withOffsets(essay);
  const lines = edits.flatMap(({ start, end, wrong, correction, labels }, index) => [
    `T${index + 1}\t${labels.brat} ${start} ${end}\t${wrong}\n`,
    correction
      ? `#${index + 1}\tAnnotatorNotes T${index + 1}\t${correction}\n`
      : `A${index + 1}\tDelete T${index + 1}\n`,
  ]);
  return { txt: text, ann: lines.join("") };
}

export function asEfcamdat(essays: SyntheticEssay[]): string {
  const marked = (sentence: Slip | string): string => {
    if (typeof sentence === "string") return `${sentence}.\n`;
    const tag = `<tag><symbol>${sentence.labels.efcamdat}</symbol><correct>${sentence.correction}</correct></tag>`;
    return `${sentence.before}<change><selection>${sentence.wrong}</selection>${tag}</change>${sentence.after}.\n`;
  };
  const writings = essays.map(
    ({ student, time, topic, sentences }) =>
      `<writing level="3" unit="2"><learner id="${student}"/><topic>${topic}</topic>\n` +
      `<date>${time.replace("T", " ").replace("Z", "")}</date><text>${sentences.map(marked).join("")}</text></writing>\n`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n<selection><writings>\n${writings.join("")}</writings></selection>\n`;
}

export function sourceFiles(contents: Record<string, string | Uint8Array>): SourceFile[] {
  return Object.entries(contents).map(([name, content]) => ({ name, open: () => Readable.from(Buffer.from(content)) }));
}
