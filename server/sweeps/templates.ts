import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { ExperimentFile } from "../../core/experiments/experiment-file.ts";
import { INSTALLATION } from "../../runtime/installation.ts";

const FOLDER = join(INSTALLATION, "seeds/templates");

export interface Template {
  name: string;
  title: string;
  question: string;
  yaml: string;
}

async function readTemplate(fileName: string): Promise<Template> {
  const yaml = await readFile(join(FOLDER, fileName), "utf8");
  const { name: title = "", question = "" } = new ExperimentFile(yaml, fileName).description;
  return { name: basename(fileName, ".yaml"), title, question, yaml };
}

export async function readTemplates(): Promise<Template[]> {
  return Promise.all(
    (await readdir(FOLDER))
      .filter((name) => name.endsWith(".yaml"))
      .sort()
      .map(readTemplate),
  );
}
