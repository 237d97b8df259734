import { parse } from "csv-parse/sync";
import { Field, Float, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { ProgramFailure, runProgram } from "./programs.ts";

@ObjectType("A GPU of the server's machine, as nvidia-smi reports it.")
export class Gpu {
  /** CUDA and nvidia-smi may number the GPUs differently, but agree on this. */
  uuid!: string;

  @Field(() => Int, "Its number in nvidia-smi.")
  index!: number;

  @Field(() => String, "The model.")
  name!: string;

  @Field(() => Float, "The share of the time that it is busy, from 0 to 1.", NULLABLE)
  utilization!: number | null;

  @Field(() => Int, "Memory in use, by any program.", NULLABLE)
  usedMemoryMib!: number | null;

  @Field(() => Int, "All its memory.", NULLABLE)
  totalMemoryMib!: number | null;
}

const QUERY = ["--query-gpu=index,uuid,name,utilization.gpu,memory.used,memory.total", "--format=csv,noheader,nounits"];

/** What a GPU cannot report reads "[N/A]" or "[Not Supported]". */
const figure = (cell: string, per = 1): number | null => (/^\d+$/.test(cell) ? Number(cell) / per : null);

export function parseGpus(text: string): Gpu[] {
  const rows: string[][] = parse(text, { trim: true, relaxColumnCount: true, quote: false });
  return rows
    .filter(([index, uuid]) => figure(index) !== null && uuid?.startsWith("GPU-"))
    .map(([index, uuid, name, utilization, used, total]) => ({
      index: Number(index),
      uuid,
      name,
      utilization: figure(utilization, 100),
      usedMemoryMib: figure(used),
      totalMemoryMib: figure(total),
    }));
}

/** None on a machine without nvidia-smi. */
export async function readGpus(): Promise<Gpu[]> {
  try {
    return parseGpus(await runProgram("nvidia-smi", QUERY));
  } catch (error) {
    if (error instanceof ProgramFailure && error.code === "ENOENT") return [];
    throw error;
  }
}

/** The operator's list, or else the GPUs that the server's own CUDA_VISIBLE_DEVICES allows, or else all. */
export function allowedGpus(gpus: Gpu[], indices: number[] | undefined, visible: string | undefined): Gpu[] {
  const allowed = indices?.map(String) ?? visible?.split(",").map((entry) => entry.trim());
  const names = (entry: string, { index, uuid }: Gpu): boolean =>
    entry === String(index) || (entry.startsWith("GPU-") && uuid.startsWith(entry));
  return gpus.filter((gpu) => allowed?.some((entry) => names(entry, gpu)) ?? true);
}
