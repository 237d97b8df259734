import { Command } from "commander";
import { type ConnectOptions, configOption, connectable, withServer } from "../connect.ts";
import { print } from "../output.ts";
import { positiveAmount, wholeNumber } from "../parsers.ts";
import { type PlacementOptions, placementOf, placementOptions } from "../placement-options.ts";
import { followTutors, queueTutors, readTraining } from "../train-tutors.ts";
import { trainingDocument, trainingText } from "../tutor-report.ts";

interface TutorsOptions extends ConnectOptions, PlacementOptions {
  name?: string;
  recipe?: string;
  adapter?: string;
  endpoint?: string;
  judge?: string;
  spendingCap?: number;
  seed?: number;
}

export const tutorsCommand = connectable(new Command("tutors"))
  .description("train the tutor conditions against an experiment's simulator, and draft their study")
  .argument("<experiment-id>")
  .option("--name <name>", "what to call the training")
  .option("--recipe <name>", "the tutor's settings (default: tutor-compact)")
  .option("--adapter <id>", "reward with this adapter, such as a student's (default: the pooled simulator)")
  .option("--endpoint <name>", "also train tutor-gpt, with this language model as the student")
  .option("--judge <name>", "have this endpoint label the gates' examples beside the checker")
  .option("--spending-cap <amount>", "the most that each endpoint may cost", positiveAmount)
  .option("--seed <n>", "default: the experiment's", wholeNumber(0))
  .addOption(configOption())
  .action((experimentId: string, options: TutorsOptions) =>
    withServer(
      options,
      async (client) => {
        const { name, recipe, adapter: adapterId, endpoint, judge, spendingCap, seed } = options;
        const chosen = { name, recipe, adapterId, endpoint, judge, spendingCap, seed };
        const id = await queueTutors(client, { ...chosen, experimentId, placement: placementOf(options) });
        await followTutors(client, id);
        const training = await readTraining(client, id);
        print(options.json, { experimentId, ...trainingDocument(training) }, () => trainingText(training));
      },
      { runsJobs: true },
    ),
  );
for (const option of placementOptions()) tutorsCommand.addOption(option);
