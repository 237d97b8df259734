/** Scoring submitted chess predictions at the paper's size, through a real server, on synthetic records. */
import { setTimeout } from "node:timers/promises";
import type { Api } from "../support/api.ts";
import { type ChatRow, inventFolder, jsonLines, openExperiment, textsOf, zipOf } from "../support/authors-files.ts";
import { TestLab } from "../support/lab.ts";

const SIZES = { students: 30, single: 5000, guided: 4000, train: 1000, pool: 100_000 };
/** The paper's prompts hold a profile of the player, which the scorer has to read past. */
const PROFILE = "  A line of the player's profile, about as long as a real one: 12.3%, 45.6%, 78.9%\n".repeat(12);
const ROUNDS = 3;
const TARGET_SECONDS = 5;
const POLL_MS = 50;

const SUBMIT = `mutation ($experimentId: ID!, $name: String!, $uploadIds: [ID!]) {
  submitPredictions(experimentId: $experimentId, name: $name, uploadIds: $uploadIds) { id }
}`;
const RUN =
  "query ($id: ID!) { evaluationRun(id: $id) { status job { error } metrics { answers fidelity { mean } } } }";

/** Every second answer is right. */
function submissions(folder: Record<string, ChatRow[]>): Record<string, string | Uint8Array> {
  const tests = Object.entries(folder).flatMap(([path, rows]) => {
    const [, part, student] = /(test_..)\/(.+)\.jsonl/.exec(path) ?? [];
    const answers = rows.map(({ messages }, index) => {
      const labels = messages[messages.length - 1].content;
      return { student, record: `${part}.${index + 1}`, answer: index % 2 === 0 ? labels : "a1h2", labels };
    });
    return part ? { raw: `${part === "test_st" ? "fidelity" : "responsiveness"}_raw_${student}.jsonl`, answers } : [];
  });
  const rows = tests.flatMap(({ answers }) => answers.map(({ labels: _, ...row }) => row));
  const raw = tests.map(({ raw, answers }) => [
    raw,
    answers.map(({ answer, labels }) => ({ response: answer, labels })),
  ]);
  return {
    "table.csv": ["student,record,answer", ...rows.map((row) => Object.values(row).join(","))].join("\n"),
    "table.jsonl": jsonLines(rows),
    "raw-dir.zip": zipOf(textsOf(Object.fromEntries(raw))),
  };
}

async function score(api: Api, experimentId: string, name: string, content: string | Uint8Array): Promise<void> {
  const { submitPredictions } = await api.query(SUBMIT, {
    experimentId,
    name,
    uploadIds: [await api.upload(name, content)],
  });
  for (; ; await setTimeout(POLL_MS)) {
    const { status, job, metrics } = (await api.query(RUN, submitPredictions)).evaluationRun;
    if (status === "QUEUED" || status === "RUNNING") continue;
    if (metrics?.answers === SIZES.students * (SIZES.single + SIZES.guided) && metrics.fidelity.mean === 0.5) return;
    throw new Error(`${name} was scored wrongly: ${job.error ?? JSON.stringify(metrics)}`);
  }
}

export async function benchmarkScoring(): Promise<boolean> {
  const folder = inventFolder("chess", SIZES);
  for (const { messages } of Object.values(folder).flat())
    messages[0].content = messages[0].content.replace("\n", `\n${PROFILE}`);
  const archive = zipOf(textsOf(folder));
  const lab = await TestLab.start();
  try {
    const importStart = performance.now();
    const { experimentId } = await openExperiment(lab.lead, archive, { name: "Synthetic" });
    console.log(`Imported 400,000 synthetic records in ${((performance.now() - importStart) / 1000).toFixed(1)} s.`);

    const results = [];
    for (const [file, content] of Object.entries(submissions(folder))) {
      const rounds = [];
      for (let round = 1; round <= ROUNDS; round++) {
        const wallStart = performance.now();
        await score(lab.lead, experimentId, `${round}-${file}`, content);
        const wall = (performance.now() - wallStart) / 1000;
        rounds.push({ file, "wall s": Number(wall.toFixed(2)) });
      }
      results.push(rounds.sort((one, other) => one["wall s"] - other["wall s"])[ROUNDS >> 1]);
    }
    console.table(results);
    console.log(`270,000 predictions, from upload to scores; median of ${ROUNDS}. The target is ${TARGET_SECONDS} s.`);
    return results.every((result) => result["wall s"] <= TARGET_SECONDS);
  } finally {
    await lab.stop();
  }
}
