#!/usr/bin/env node
/**
 * Stands in for `studentsim-train` and `studentsim-eval`, by the name that it is linked as. It refuses what they refuse
 * and writes the same layouts, but trains nothing: its adapter is the folder `adapter` beside the link.
 */
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "yaml";

const FAILING_STUDENT = "S02";
const FLAGS = "config roster domain base-model adapter-root single-turn-dir multi-turn-dir raw-dir out".split(" ");
const { values: flags } = parseArgs({ options: Object.fromEntries(FLAGS.map((flag) => [flag, { type: "string" }])) });
const roster = flags.roster && JSON.parse(readFileSync(flags.roster, "utf8"));

const rowsIn = (path) => readFileSync(path, "utf8").trim().split("\n").map(JSON.parse);
const linesOf = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

function demand(isSo, fault) {
  if (!isSo) throw new Error(fault);
}

function trainOne(config, student) {
  const [data, output] = [config.data_path, config.output_dir].map((path) => path.replace("{student_id}", student));
  demand(isAbsolute(data) && isAbsolute(output) && rowsIn(data).length > 0, "no records");
  const steps = student === FAILING_STUDENT ? 1 : 2;
  const run = join(output, "v0-20260901-120000");
  const log_history = [1, 2].slice(0, steps).map((step) => ({ step, loss: 1 / step }));
  for (const { step } of log_history) {
    const checkpoint = join(run, `checkpoint-${step}`);
    cpSync(config.initial_adapter ?? join(dirname(process.argv[1]), "adapter"), checkpoint, { recursive: true });
    writeFileSync(join(checkpoint, "optimizer.pt"), "a pickle");
    writeFileSync(join(checkpoint, "args.json"), JSON.stringify({ template: "qwen3", external_plugins: ["x.py"] }));
    writeFileSync(
      join(checkpoint, "trainer_state.json"),
      JSON.stringify({ global_step: step, max_steps: 2, log_history }),
    );
  }
  const rows = log_history.map(({ step, loss }) => ({ loss, epoch: step, "global_step/max_steps": `${step}/2` }));
  writeFileSync(join(run, "logging.jsonl"), linesOf([...rows, { train_runtime: 9, "global_step/max_steps": "2/2" }]));
  if (steps === 2) return;
  console.error(`Stage-2 failed for ${student}: exit code 1`);
  process.exitCode = 1;
}

function train() {
  const config = parse(readFileSync(flags.config, "utf8"));
  const { CUDA_VISIBLE_DEVICES, NPROC_PER_NODE } = process.env;
  demand(CUDA_VISIBLE_DEVICES.split(",").filter(Boolean).length === config.world_size, "world_size is not the GPUs");
  demand(Number(NPROC_PER_NODE) === config.world_size, "NPROC_PER_NODE is not world_size");
  demand(!existsSync("data/chess/test_st"), "training was given the test records");
  for (const student of config.stage === 1 ? [""] : roster) trainOne(config, student);
}

/** Answers every single-turn record rightly, and every guided one wrongly. */
function evaluate() {
  const results = { domain: flags.domain, n_students: roster.length };
  mkdirSync(flags["raw-dir"]);
  for (const [metric, folder, score] of [
    ["fidelity", flags["single-turn-dir"], 1],
    ["responsiveness", flags["multi-turn-dir"], 0],
  ]) {
    for (const student of roster) {
      const home = join(flags["adapter-root"], student);
      const checkpoint = readdirSync(home).find((name) => name.startsWith("checkpoint-"));
      demand(existsSync(join(home, checkpoint, "adapter_model.safetensors")), "no checkpoint");
      demand(readFileSync(join(home, checkpoint, "args.json"), "utf8") === '{"template":"qwen3"}', "other arguments");
      const rows = rowsIn(join(folder, `${student}.jsonl`)).map(({ messages }) => {
        const labels = messages.at(-1).content;
        return { response: score ? labels : "a1a1", labels };
      });
      writeFileSync(join(flags["raw-dir"], `${metric}_raw_${student}.jsonl`), linesOf(rows));
    }
    const per_student = Object.fromEntries(roster.map((student) => [student, score]));
    results[metric] = { mean: score, n_students: roster.length, per_student };
  }
  writeFileSync(flags.out, JSON.stringify(results));
}

if (basename(process.argv[1]) === "studentsim-train") train();
else evaluate();
