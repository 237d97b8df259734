/**
 * ms-swift takes a checkpoint's chat template from the args.json beside it. That file can also name plugins for it to
 * import, so two words of it are kept in the adapter's versions and the file itself is never passed on.
 */
import { z } from "zod";

const word = z
  .string()
  .regex(/^[\w.+-]{1,100}$/)
  .optional()
  .catch(undefined);
export const swiftArgumentsSchema = z.object({ model: z.string().optional(), model_type: word, template: word });
type SwiftArguments = z.infer<typeof swiftArgumentsSchema>;

const LABELS = [
  ["model_type", "ms-swift model type"],
  ["template", "ms-swift template"],
] as const;

export function swiftVersions(swift: SwiftArguments = {}): Record<string, string> {
  return Object.fromEntries(LABELS.flatMap(([key, label]) => (swift[key] ? [[label, swift[key]]] : [])));
}

/** Null for an adapter that ms-swift did not train. */
export function swiftArgumentsOf(versions: Record<string, string>): SwiftArguments | null {
  const kept = LABELS.filter(([, label]) => label in versions);
  return kept.length > 0 ? Object.fromEntries(kept.map(([key, label]) => [key, versions[label]])) : null;
}
