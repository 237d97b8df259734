import { buffer } from "node:stream/consumers";
import { Random } from "../../../../core/random.ts";
import { decodePolicy } from "../../../../core/tutoring/compact/policy.ts";
import type { TutorRecipe } from "../../../../core/tutoring/recipe.ts";
import type { TutorFamily } from "../tutor-family.ts";
import { fit } from "./fit.ts";
import { reinforce } from "./reinforce.ts";
import { Writer } from "./writer.ts";

const BATCH_SIZE = 256;

export const compactTutor: TutorFamily<TutorRecipe> = {
  fit,
  reinforce,

  async write({ weights, seed }, episodes, context) {
    const writer = await Writer.open(decodePolicy(await buffer(context.read(weights))));
    const random = new Random(seed, "held-out guidance");
    const texts: string[] = [];
    while (texts.length < episodes.length) {
      const rollouts = await writer.write(episodes.slice(texts.length, texts.length + BATCH_SIZE), random);
      texts.push(...rollouts.map(({ guidance }) => guidance));
      await context.progress(texts.length / episodes.length, "Writing guidance");
    }
    await writer.close();
    return texts;
  },
};
