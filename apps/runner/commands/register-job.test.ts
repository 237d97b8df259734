import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { extract, pack } from "tar-stream";
import { expect, it } from "vitest";
import type { RegisterInput } from "../../../core/commands/messages.ts";
import { InputError } from "../../../core/input-error.ts";
import { MemoryContext } from "../../../test/support/memory-context.ts";
import { adapterFiles, BASE_MODEL, loraWeights, matrixName, safetensorsOf } from "../../../test/support/peft-files.ts";
import { registerAdapters } from "./register-job.ts";

type Files = Record<string, Uint8Array>;

const WEIGHTS = "adapter_model.safetensors";
const students = ["p00", "p01"].map((outsideName, index) => ({
  id: `id-${index}`,
  pseudonym: `S0${index + 1}`,
  outsideName,
}));

async function tarOf(files: Files, links: Record<string, string> = {}): Promise<Buffer> {
  const archive = pack();
  for (const [name, bytes] of Object.entries(files)) archive.entry({ name }, Buffer.from(bytes));
  for (const [name, linkname] of Object.entries(links)) archive.entry({ name, linkname, type: "symlink" });
  archive.finalize();
  return buffer(archive);
}

async function untar(bytes: Buffer): Promise<Record<string, Buffer>> {
  const archive = extract();
  archive.end(bytes);
  const files: Record<string, Buffer> = {};
  for await (const entry of archive) files[entry.header.name] = await buffer(entry);
  return files;
}

/** Each stored adapter with its files. */
async function register(uploads: Files, stated: Partial<RegisterInput> = {}, context = new MemoryContext()) {
  const files = [];
  for (const [name, bytes] of Object.entries(uploads)) files.push({ name, file: await context.write(bytes) });
  const input = {
    files,
    domain: "chess" as const,
    students,
    owner: null,
    baseModel: null,
    parentModel: null,
    ...stated,
  };
  const { adapters } = await registerAdapters(input, context);
  return Promise.all(
    adapters.map(async (adapter) => ({ ...adapter, files: await untar(await buffer(context.read(adapter.weights))) })),
  );
}

it.each([
  ["checkpoints.zip", async (files: Files) => zipSync(files)],
  ["checkpoints.tar.gz", async (files: Files) => gzipSync(await tarOf(files))],
])("takes each owner's newest run and last checkpoint from the authors' tree in %s", async (name, archive) => {
  const tree = {
    ...adapterFiles("chess/stage1/v0-20260901-120000/checkpoint-391", 1),
    ...adapterFiles("chess/stage2/p00/v9-20260901-120000/checkpoint-500", 2),
    ...adapterFiles("chess/stage2/p00/v10-20260902-120000/checkpoint-9", 3),
    ...adapterFiles("chess/stage2/p00/v10-20260902-120000/checkpoint-12", 4),
    ...adapterFiles("chess/stage2/S02/checkpoint-12", 5),
    ...adapterFiles("chess/stage2/S02", 6),
    ...adapterFiles("l2/stage2/learner_00/v0-20260901-120000/checkpoint-30", 7),
    ...adapterFiles("tutor_rl/sft/v0-20260901-120000/checkpoint-30", 8),
    "chess/stage2/S02/optimizer.pt": Buffer.from("a pickle"),
  };
  const adapters = await register({ [name]: await archive(tree) });
  expect(adapters.map(({ studentId, files, parameters }) => [studentId, files[WEIGHTS], parameters])).toEqual([
    [null, loraWeights(1), 16],
    ["id-0", loraWeights(4), 16],
    ["id-1", loraWeights(6), 16],
  ]);
  expect(Object.keys(adapters[2].files).sort()).toEqual(["adapter_config.json", WEIGHTS]);
});

it("names the base model for a path in the Hugging Face cache, and drops what would make PEFT import a module", async () => {
  const revision = "ab".repeat(20);
  const config = {
    base_model_name_or_path: `/home/ada/.cache/huggingface/hub/models--example--tiny-model/snapshots/${revision}`,
    auto_mapping: { parent_library: "os" },
  };
  const [{ baseModel, versions, files }] = await register({ "a.zip": zipSync(adapterFiles("pooled", 1, config)) });
  expect([baseModel, versions]).toEqual([BASE_MODEL, { peft: "0.18.1", "base model": revision }]);
  expect(JSON.parse(String(files["adapter_config.json"]))).toMatchObject({
    base_model_name_or_path: BASE_MODEL,
    auto_mapping: null,
    r: 2,
  });
});

it("takes an owner from the archive's name, or from the user for files that come loose", async () => {
  const [config, weights] = Object.values(adapterFiles("a"));
  const loose = { "adapter_config.json": config, [WEIGHTS]: weights };
  expect(await register({ "S02.tar": await tarOf(loose) })).toMatchObject([{ studentId: "id-1" }]);
  expect(await register(loose, { owner: "p00" })).toMatchObject([{ studentId: "id-0" }]);
  await expect(register(loose)).rejects.toThrow("Say whose adapter it is");
});

it("refuses a parent that is for another model", async () => {
  const upload = { "a.zip": zipSync(adapterFiles("p00")) };
  await expect(register(upload, { parentModel: "other/model" })).rejects.toThrow("their parent is for other/model");
});

const withWeights = (bytes: Uint8Array): Files => ({ ...adapterFiles("p01"), [`p01/${WEIGHTS}`]: bytes });
const { [`p01/${WEIGHTS}`]: _, ...configAlone } = adapterFiles("p01");
const loneMatrix = { [matrixName("A")]: { dtype: "F32", shape: [2, 4], data_offsets: [0, 32] } };

it.each<[string, Files]>([
  ["convert it in its folder: python -c", { ...configAlone, "p01/adapter_model.bin": Buffer.from("a pickle") }],
  ["is not a safetensors file", withWeights(zipSync({ "data.pkl": Buffer.from("a pickle") }))],
  ["holds 63 bytes of tensors, and its header describes 64", withWeights(loraWeights().subarray(0, -1))],
  ["do not fit its shape or follow the tensor before", withWeights(loraWeights(1, { B: { data_offsets: [0, 32] } }))],
  ["has no matrix B", withWeights(safetensorsOf(loneMatrix, new Uint8Array(32)))],
  ["holds no LoRA matrices", withWeights(safetensorsOf({}, new Uint8Array()))],
  ["is 2 × 4, but adapter_config.json gives the rank 8", adapterFiles("p01", 1, { r: 8 })],
  ["none of the target_modules", adapterFiles("p01", 1, { target_modules: ["proj"] })],
  ["only LoRA adapters", adapterFiles("p01", 1, { peft_type: "IA3" })],
  ["does not name a base model", adapterFiles("p01", 1, { base_model_name_or_path: "/home/ada/model" })],
  ["p01 is for other/model", adapterFiles("p01", 1, { base_model_name_or_path: "other/model" })],
  ['no student "p99"', adapterFiles("p99")],
  ["are both S01's adapter", adapterFiles("S01")],
])("refuses the lot and stores nothing: %s", async (cause, files) => {
  const context = new MemoryContext();
  const upload = { "a.zip": zipSync({ ...adapterFiles("p00"), ...files }) };
  await expect(register(upload, {}, context)).rejects.toThrow(cause);
  expect(context.logs).toEqual([]);
});

it("follows neither a link nor a path in an archive", async () => {
  const linked = await tarOf(configAlone, { [`p01/${WEIGHTS}`]: "../p00/adapter_model.safetensors" });
  await expect(register({ "a.tar": linked })).rejects.toThrow(`p01 has no ${WEIGHTS}`);
  // Unpacked by its path, this would need a folder inside a device.
  const climbing = await tarOf(adapterFiles(`${"../".repeat(20)}dev/null/p01`));
  expect(await register({ "a.tar": climbing })).toMatchObject([{ studentId: "id-1" }]);
});

it("refuses an archive that unpacks to far more than weights would", async () => {
  const upload = { "a.tgz": gzipSync(await tarOf(withWeights(new Uint8Array(72 * 2 ** 20))), { level: 1 }) };
  await expect(register(upload)).rejects.toThrow("expands far more");
});

it("takes a damaged upload whole or refuses it as bad input", async () => {
  const files = adapterFiles("p00");
  const uploads = fc.constantFrom(
    ["a.zip", zipSync(files, { level: 0 })] as const,
    ["a.tar", await tarOf(files)] as const,
  );
  await fc.assert(
    fc.asyncProperty(uploads, fc.nat(), fc.nat(255), fc.boolean(), async ([name, whole], place, byte, isCut) => {
      const at = place % whole.length;
      const damaged = isCut ? whole.subarray(0, at) : Uint8Array.from(whole).fill(byte, at, at + 1);
      const outcome = await register({ [name]: damaged }).catch((error) => error);
      if (!(outcome instanceof InputError)) expect(outcome).toMatchObject([{ parameters: 16 }]);
    }),
    { seed: 1, numRuns: 150 },
  );
});
