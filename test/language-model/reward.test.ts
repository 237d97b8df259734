import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { storeAdapter } from "../../apps/runner/language-model/adapter-folder.ts";
import { recordOf } from "../../apps/runner/tutoring/reward/frozen-student.ts";
import { openStudent } from "../../apps/runner/tutoring/reward/open-student.ts";
import { chatOf } from "../../core/chat.ts";
import { chessRules } from "../../core/domains/chess/rules.ts";
import { Random } from "../../core/random.ts";
import { examplesOf } from "../../core/tutoring/gates/examples.ts";
import { syntheticEpisodes } from "../support/episodes.ts";
import { temporaryFolder } from "../support/lab.ts";
import { MemoryContext } from "../support/memory-context.ts";
import { describeWith } from "../support/prerequisites.ts";

describeWith("the trainer's Python", "a language model as the tutor's student", (python) => {
  const folder = temporaryFolder();
  afterAll(() => rmSync(folder, { recursive: true }));

  it("gives the state over the tutor's turn that transformers gives for each chat alone", async () => {
    const rollouts = syntheticEpisodes(2, 1).flatMap((episode) => examplesOf(episode, new Random(1)));
    const chats = rollouts.map((rollout) => chatOf(chessRules, recordOf(rollout), chessRules.profile([])));
    const input = JSON.stringify(chats);
    const printed = execFileSync(python, ["test/support/plain_states.py", folder], { input, stdio: "pipe" });
    const expected: number[][] = JSON.parse(printed.toString());
    const [baseModel, adapter] = [join(folder, "llama"), join(folder, "llama-everywhere")];
    const context = new MemoryContext();
    const pooled = await storeAdapter(context, adapter);

    const student = await openStudent({ kind: "language-model", baseModel, pooled, student: null }, context);
    const both = await student.respond(rollouts, { moves: true, states: true });
    const { states } = await student.respond(rollouts, { moves: false, states: true });
    await student.close();
    expect(states.map((state) => [...state])).toEqual(
      expected.map((state) => state.map((value) => expect.closeTo(value, 3))),
    );
    expect(both.states).toEqual(states);
    expect(both.moves).toHaveLength(rollouts.length);
  });
});
