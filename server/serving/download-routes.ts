import { basename } from "node:path/posix";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { type Response, Router } from "express";
import { extract, pack } from "tar-stream";
import { modelName, USUAL_STUDENT_MODEL } from "../../core/endpoints/served.ts";
import type { OnnxModelSpec } from "../../core/serving/onnx-model.ts";
import { type ServedAdapter, vllmScript } from "../../core/serving/vllm-command.ts";
import { found } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import type { Lab } from "../lab.ts";
import { authenticate, requireRole, secretOf } from "../users/authentication.ts";
import { LEADS } from "../users/role.ts";
import { type AdapterSet, adapterSetPath, adapterSetsOf, asServed } from "./adapter-set.ts";
import { onnxModelSpec } from "./onnx-service.ts";

export const onnxModelPath = (id: string): string => `/exports/onnx-models/${id}.tar`;

interface TarEntry {
  name: string;
  size?: number;
  mode?: number;
  content: AsyncIterable<unknown> | Uint8Array[];
}

/** Weights do not compress, so the archive is a plain tar. It unpacks into one folder. */
async function sendTar(response: Response, folder: string, entries: AsyncIterable<TarEntry>): Promise<void> {
  const archive = pack();
  async function fill(): Promise<void> {
    for await (const { name, content, ...header } of entries) {
      await pipeline(Readable.from(content), archive.entry({ ...header, name: `${folder}/${name}` }));
    }
    archive.finalize();
  }
  fill().catch((error) => archive.destroy(error));
  await pipeline(archive, response.attachment(`${folder}.tar`));
}

async function* onnxEntries({ files }: Lab, model: OnnxModelSpec): AsyncGenerator<TarEntry> {
  for (const { name, file } of model.files) {
    yield { name, size: file.bytes, content: files.stream(file) };
  }
}

async function* adapterEntries({ files }: Lab, { baseModel, adapters }: AdapterSet): AsyncGenerator<TarEntry> {
  const served: ServedAdapter[] = [];
  for (const adapter of adapters) {
    const folder = modelName(USUAL_STUDENT_MODEL, asServed(adapter));
    const stored = extract();
    // A failure ends the loop below.
    pipeline(files.stream(adapter.weights), stored).catch(() => {});
    for await (const entry of stored) {
      const [name, { size }] = [basename(entry.header.name), entry.header];
      if (name === "adapter_config.json") {
        const config = await buffer(entry);
        const { r, rank_pattern } = JSON.parse(String(config));
        served.push({ name: folder, rank: Math.max(r, ...Object.values<number>(rank_pattern ?? {})) });
        yield { name: `${folder}/${name}`, size, content: [config] };
      } else if (entry.header.type === "file") yield { name: `${folder}/${name}`, size, content: entry };
      else entry.resume();
    }
  }
  const script = Buffer.from(vllmScript(baseModel, served));
  yield { name: "serve.sh", size: script.length, mode: 0o755, content: [script] };
}

/** Leads only: an adapter can identify its student. */
export function servingRoutes(lab: Lab): Router {
  return Router()
    .get([onnxModelPath(":id"), adapterSetPath(":id")], async (request, _response, next) => {
      requireRole(await authenticate(lab.db, secretOf(lab, request)), LEADS);
      next();
    })
    .get<string, { id: string }>(onnxModelPath(":id"), async ({ params: { id } }, response) => {
      await sendTar(response, "onnx-model", onnxEntries(lab, await onnxModelSpec(lab.db, id)));
    })
    .get<string, { id: string }>(adapterSetPath(":id"), async ({ params: { id } }, response) => {
      const { experimentId } = found(await lab.db.findOneBy(Job, { id }), "job");
      const set = (await adapterSetsOf(lab.db, found(experimentId, "experiment"))).find(({ jobId }) => jobId === id);
      await sendTar(response, "adapters", adapterEntries(lab, found(set, "set of adapters")));
    });
}
