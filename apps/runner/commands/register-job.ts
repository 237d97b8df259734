import { studentFinder } from "../../../core/authors/student-finder.ts";
import type { RegisterInput, RegisterResult } from "../../../core/commands/messages.ts";
import { InputError } from "../../../core/input-error.ts";
import { findAdaptersFor, isPooledName } from "../../../formats/peft/find-adapters.ts";
import { unpackAdapters } from "../../../formats/peft/unpack.ts";
import { type JobContext, partOf } from "../job-context.ts";
import { withFolder } from "../language-model/scratch.ts";
import { checkAdapters, shortfallOf, storeAdapters } from "./collect-adapters.ts";

export function registerAdapters(input: RegisterInput, context: JobContext): Promise<RegisterResult> {
  return withFolder(async (scratch) => {
    await context.progress(0, "Unpacking");
    const sources = input.files.map(({ name, file }) => ({ name, bytes: file.bytes, open: () => context.read(file) }));
    const folders = findAdaptersFor(input.domain, await unpackAdapters(sources, scratch));
    if (input.owner && folders.length > 1)
      throw new InputError(`An owner was named, but there are ${folders.length} adapters`);

    const findStudent = studentFinder(input.students);
    const claims = folders.map((folder) => {
      const owner = input.owner ?? folder.owner;
      if (owner === ".") throw new InputError("These files are in no folder. Say whose adapter it is");
      return { folder, student: isPooledName(owner) ? null : findStudent(owner, folder.name) };
    });
    const adapters = await checkAdapters(claims, input.baseModel);
    const [{ baseModel }] = adapters;
    if (input.parentModel && input.parentModel !== baseModel)
      throw new InputError(`These adapters are for ${baseModel}, but their parent is for ${input.parentModel}`);
    for (const shortfall of adapters.flatMap((adapter) => shortfallOf(adapter) ?? [])) context.log(`${shortfall}.`);
    return { adapters: await storeAdapters(adapters, partOf(context, 0.5, 1)) };
  });
}
