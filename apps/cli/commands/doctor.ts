import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import { Command } from "commander";
import { findEngine } from "../../runner/domains/chess/uci-engine.ts";
import { NO_UV, setUpTrainer, trainerEnvironment, trainerPython } from "../../runner/language-model/environment.ts";
import { configOption, dataDirOption } from "../connect.ts";
import { print, printable } from "../output.ts";

interface DoctorOptions {
  dataDir: string;
  config?: string;
  install?: boolean;
  json?: boolean;
}

/** What is missing only closes some features. What is broken was configured, or installed, and does not work. */
interface Finding {
  name: string;
  state: "ok" | "missing" | "broken";
  detail: string;
}

const DESCRIBE_TORCH = `import torch, peft
gpus = [torch.cuda.get_device_name(index) for index in range(torch.cuda.device_count())]
print(f"PyTorch {torch.__version__}, on {', '.join(gpus) or 'the CPU: it sees no GPU'}")`;

const outputOf = async (program: string, ...args: string[]): Promise<string> =>
  (await promisify(execFile)(program, args)).stdout.trim();

function checkUv(): Promise<Finding> {
  return outputOf("uv", "--version").then(
    (detail) => ({ name: "uv", state: "ok", detail }),
    () => ({ name: "uv", state: "missing", detail: NO_UV }),
  );
}

async function checkTrainer(install = false): Promise<Finding> {
  const name = "trainer";
  if (!install && !existsSync(trainerPython())) {
    const detail = `The first language-model job puts about 6 GB in ${trainerEnvironment()}. --install does it now.`;
    return { name, state: "missing", detail };
  }
  try {
    if (install) await setUpTrainer();
    return { name, state: "ok", detail: await outputOf(trainerPython(), "-c", DESCRIBE_TORCH) };
  } catch (error) {
    return { name, state: "broken", detail: (error as Error).message.trim().split("\n").slice(-3).join(" ") };
  }
}

function checkEngine(): Finding {
  const engine = findEngine();
  const detail = engine ?? "Without Stockfish on the PATH, only annotated games give guided records.";
  return { name: "chess engine", state: engine ? "ok" : "missing", detail };
}

async function doctor({ dataDir, config, install, json }: DoctorOptions): Promise<void> {
  const { checkExecutors } = await import("../../../server/executors/open-executors.ts");
  const { readSettings } = await import("../../../server/settings.ts");
  const executors = (await checkExecutors(readSettings(dataDir, config).configuration)).map(
    ({ name, isReady, detail }): Finding => ({ name: `executor ${name}`, state: isReady ? "ok" : "broken", detail }),
  );
  const findings = [...executors, await checkUv(), await checkTrainer(install), checkEngine()];
  print(json, { findings }, () =>
    findings.map(({ name, state, detail }) => printable(`${state.padEnd(8)}${name}: ${detail}`)).join("\n"),
  );
  if (findings.some(({ state }) => state === "broken")) process.exitCode = 1;
}

export const doctorCommand = new Command("doctor")
  .description("say what this machine lacks for training, and whether the executors answer")
  .option("--install", "set the trainer's Python environment up now")
  .addOption(dataDirOption())
  .addOption(configOption())
  .option("--json", "print one JSON document")
  .action(doctor);
