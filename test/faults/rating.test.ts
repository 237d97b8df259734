import { setTimeout } from "node:timers/promises";
import { expect, it } from "vitest";
import { groupBy } from "../../core/collections.ts";
import { Random } from "../../core/random.ts";
import type { Json } from "../support/api.ts";
import { describeOnBothDatabases } from "../support/postgres.ts";
import { answersOf, moveStudy, openStudy, Rater, tagOf } from "../support/studies.ts";

const ANNOTATORS = 50;
const POSITIONS = 25;
const RATERS_PER_ITEM = 4;
const PLANNED = POSITIONS * 3 * RATERS_PER_ITEM;

/** As the rating page does: sends again whatever got no answer. */
async function persistently<Answer>(request: () => Promise<Answer>): Promise<Answer> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof TypeError || error instanceof SyntaxError)) throw error;
      await setTimeout(250);
    }
  }
}

describeOnBothDatabases("fifty simulated annotators at once", { args: ["--slots", "0"] }, (lab) => {
  it("lose no acknowledged rating and overfill no item when the server is killed midway", async () => {
    const id = await openStudy(lab().lead, POSITIONS, { ratersPerItem: RATERS_PER_ITEM });
    const raters = await Promise.all(Array.from({ length: ANNOTATORS }, () => Rater.invite(lab().lead, id)));
    const acknowledged: string[] = [];
    let outage: Promise<void> | undefined;

    async function work(rater: Rater, index: number): Promise<void> {
      const random = new Random(index);
      for (let task = await persistently(() => rater.start()); task; ) {
        const [current, receipt] = [task, `${rater.id} ${tagOf(task)}`];
        const submit = (): Promise<Json> => persistently(() => rater.submit(current, answersOf(3, receipt)));
        [task] = await Promise.all(random.next() < 0.1 ? [submit(), submit()] : [submit()]);
        acknowledged.push(receipt);
        if (acknowledged.length === PLANNED / 2)
          outage = lab()
            .kill("SIGKILL")
            .then(() => lab().restart());
      }
    }
    await Promise.all(raters.map(work));
    await expect(outage).resolves.toBeUndefined();

    await moveStudy(lab().lead, "close", id);
    const { assignments } = await lab().lead.query(
      `{ assignments(studyId: "${id}", first: 1000) { nodes { corrections item { id } answers { comment } } } }`,
    );
    const stored: Json[] = assignments.nodes;
    expect(stored.map(({ answers }) => answers.comment).sort()).toEqual([...new Set(acknowledged)].sort());
    expect([...groupBy(stored, ({ item }) => item.id).values()].map(({ length }) => length)).toEqual(
      Array(POSITIONS * 3).fill(RATERS_PER_ITEM),
    );
    expect(stored.filter(({ corrections }) => corrections > 0)).toEqual([]);
  });
});
