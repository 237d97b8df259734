import { Command, Option } from "commander";
import { DOMAINS, type Domain } from "../../../core/records.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { localFiles } from "../local-files.ts";
import { print } from "../output.ts";

interface Recipe {
  name: string;
  domain: string;
  description: string;
}

const IMPORT = `mutation ($uploadId: ID!, $domain: Domain) {
  recipe: importRecipe(uploadId: $uploadId, domain: $domain) { id name domain description settings }
}`;

const importConfigs = connectable(new Command("import"))
  .description("store the StudentSim authors' training configs as recipes, named after their files")
  .argument("<files...>", "YAML files")
  .addOption(new Option("--domain <domain>", "where neither data_path nor the file's name says").choices(DOMAINS))
  .action(async (paths: string[], options: ConnectOptions & { domain?: Domain }) => {
    const files = await localFiles(paths);
    // Loaded late, to keep the other commands quick to start.
    const { readLoneFile } = await import("../../../formats/authors/files-in.ts");
    const { readTrainingConfig } = await import("../../../formats/authors/training-config.ts");
    // All are checked first, so that a slip in the last does not leave the others stored.
    for (const file of files) await readLoneFile(file, readTrainingConfig);
    const recipes: Recipe[] = [];
    const store = async (client: Client): Promise<void> => {
      for (const file of files) {
        const variables = { uploadId: await client.upload(file), domain: options.domain?.toUpperCase() };
        recipes.push((await client.query<{ recipe: Recipe }>(IMPORT, variables)).recipe);
      }
    };
    await withServer(options, store, { makesLab: true });
    print(options.json, { recipes }, () =>
      recipes.map(({ name, domain, description }) => `${name} (${domain.toLowerCase()}): ${description}`).join("\n"),
    );
  });

export const recipesCommand = new Command("recipes").description("import training configs").addCommand(importConfigs);
