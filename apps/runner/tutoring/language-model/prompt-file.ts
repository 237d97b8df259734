import { createWriteStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { ChatMessage } from "../../../../core/chat.ts";
import type { TutorExample } from "../../../../core/tutoring/language-model/corpus.ts";
import { tutorPrompt } from "../../../../core/tutoring/language-model/prompt.ts";
import type { ModelTutorRecipe } from "../../../../core/tutoring/language-model/recipe.ts";

/** Writes chats for the trainer to `path`, and beside it their boards. One with guidance ends with that. */
export async function writePrompts(
  path: string,
  rows: (Pick<TutorExample, "episode"> & Partial<TutorExample>)[],
  { showsBoard, maxPixels }: ModelTutorRecipe,
): Promise<void> {
  const drawing = showsBoard ? await import("./board-image.ts") : null;
  await pipeline(async function* () {
    for (const [place, { episode, tag, guidance }] of rows.entries()) {
      const messages: ChatMessage[] = [{ role: "user", content: tutorPrompt(episode, tag) }];
      if (guidance) messages.push({ role: "assistant", content: guidance });
      const image = `${path}.${place}.png`;
      if (drawing) await writeFile(image, await drawing.drawBoard(episode, maxPixels));
      yield `${JSON.stringify({ id: episode.id, messages, image: drawing && image })}\n`;
    }
  }, createWriteStream(path));
}
