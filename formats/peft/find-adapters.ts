/** Which folders of a tree are adapters, whose each is, and which checkpoint counts. Only names are looked at. */
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { basename, dirname } from "node:path/posix";
import { groupBy } from "../../core/collections.ts";
import { InputError } from "../../core/input-error.ts";
import { DOMAINS, type Domain } from "../../core/records.ts";

export const CONFIG_FILE = "adapter_config.json";
export const WEIGHTS_FILE = "adapter_model.safetensors";
/** What ms-swift and the Transformers trainer leave in a checkpoint. They are read for lineage, and never stored. */
export const SWIFT_FILE = "args.json";
export const STATE_FILE = "trainer_state.json";
export const READ_FILES = [CONFIG_FILE, WEIGHTS_FILE, SWIFT_FILE, STATE_FILE];
export const PICKLE = /(^|\/)adapter_model\.(bin|pt|pth)$/;

/** From each file's name in the tree to where it lies on this machine. The name is never used as a path. */
export type Tree = Map<string, string>;

export interface AdapterFolder {
  name: string;
  /** The nearest folder above that is not a run or a checkpoint. */
  owner: string;
  /** By file name. */
  files: Tree;
}

const RUN_AND_CHECKPOINT = /(?:\/v(?<run>\d+)-\d{8}-\d{6})?(?:\/checkpoint-(?<step>\d+))?(?:\/(?:adapter|default))?$/;
const AUTHORS_FOLDER = new RegExp(`(?:^|/)(?:(${DOMAINS.join("|")})/stage[12]|tutor_rl/sft)(?:/|$)`);
const ARCHIVE_ENDING = /\.(zip|tgz|tar(\.\w+)?)$/i;

export const isPooledName = (owner: string): boolean => owner === "pooled" || owner === "stage1";

/** The files under `folder`, named from `name` down. Links count only if asked for, as the Hugging Face cache needs. */
export async function treeOf(folder: string, name: string, { withLinks = false } = {}): Promise<Tree> {
  const tree: Tree = new Map();
  async function visit(path: string, treeName: string): Promise<void> {
    for (const entry of await readdir(path, { withFileTypes: true })) {
      const [entryPath, entryName] = [join(path, entry.name), `${treeName}/${entry.name}`];
      if (entry.isDirectory()) await visit(entryPath, entryName);
      else if (entry.isFile() || (withLinks && entry.isSymbolicLink())) tree.set(entryName, entryPath);
    }
  }
  await visit(folder, name);
  return tree;
}

/**
 * One folder for each owner: the newest run's last checkpoint, where the authors' `eval` would take the highest step
 * of any run. An adapter that was saved beside its checkpoints comes after them.
 */
export function findAdapters(tree: Tree): AdapterFolder[] {
  const candidates = [...groupBy(tree, ([name]) => dirname(name))].flatMap(([name, entries]) => {
    const files = new Map(entries.map(([file, path]) => [basename(file), path]));
    if (!files.has(CONFIG_FILE) && !files.has(WEIGHTS_FILE) && !entries.some(([file]) => PICKLE.test(file))) return [];
    const { run = Number.MAX_SAFE_INTEGER, step = Number.MAX_SAFE_INTEGER } =
      RUN_AND_CHECKPOINT.exec(name)?.groups ?? {};
    return { name, files, home: name.replace(RUN_AND_CHECKPOINT, ""), run: Number(run), step: Number(step) };
  });
  return [...groupBy(candidates, ({ home }) => home)].map(([home, rivals]) => {
    const [{ name, files }] = rivals.sort((one, other) => other.run - one.run || other.step - one.step);
    return { name, owner: basename(home).replace(ARCHIVE_ENDING, ""), files };
  });
}

/** The authors' tree also holds the other domains' adapters and the tutor's, which are passed over. */
export function findAdaptersFor(domain: Domain, tree: Tree): AdapterFolder[] {
  const folders = findAdapters(tree).filter(({ name }) => {
    const match = AUTHORS_FOLDER.exec(name);
    return !match || match[1] === domain;
  });
  if (folders.length > 0) return folders;
  throw new InputError(`There is no ${domain} adapter here: a folder with ${CONFIG_FILE} and ${WEIGHTS_FILE}`);
}

export function requiredFiles({ name, files }: AdapterFolder): { config: string; weights: string } {
  const [config, weights] = [files.get(CONFIG_FILE), files.get(WEIGHTS_FILE)];
  if (config && weights) return { config, weights };
  const pickle = [...files.keys()].find((file) => PICKLE.test(file));
  if (weights || !pickle) throw new InputError(`${name} has no ${weights ? CONFIG_FILE : WEIGHTS_FILE}`);
  const conversion = `import torch, safetensors.torch as s; s.save_file(torch.load('${pickle}', map_location='cpu', weights_only=True), '${WEIGHTS_FILE}')`;
  throw new InputError(
    `${name}/${pickle} is a pickle, which can run code when it is loaded. If you trust it, convert it in its folder: python -c "${conversion}"`,
  );
}
