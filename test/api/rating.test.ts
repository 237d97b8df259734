import { expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import { describeOnBothDatabases } from "../support/postgres.ts";
import { answersOf, moveStudy, openStudy, Rater, readStudy, tagOf } from "../support/studies.ts";

describeOnBothDatabases("the queue of items", { args: ["--slots", "0"] }, (lab) => {
  const progressOf = async (id: string): Promise<Json> =>
    (await readStudy(lab().lead, id, "progress { ratings inHand }")).progress;

  it("gives each annotator an order of their own, which the seed decides and which keeps the balance", async () => {
    async function orders(seed: number): Promise<string[][]> {
      const id = await openStudy(lab().lead, 9, { seed, ratersPerItem: 1, itemsPerAnnotator: 9 });
      const [one, other] = [await Rater.invite(lab().lead, id), await Rater.invite(lab().lead, id)];
      return [await one.rateAll(() => 3), await other.rateAll(() => 3)];
    }
    const first = await orders(1);
    expect(await orders(1)).toEqual(first);
    expect(await orders(2)).not.toEqual(first);
    expect(new Set(first.flat()).size).toBe(18);
    for (const order of first) {
      const counts = [0, 1, 2].map((condition) => order.filter((tag) => tag.endsWith(`/${condition}`)).length);
      expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(2);
    }
    expect(new Set(first[0].map((tag) => tag[0])).size).toBe(9);
  });

  it("counts a double submit once, keeps drafts, and takes corrections", async () => {
    const id = await openStudy(lab().lead, 2);
    const rater = await Rater.invite(lab().lead, id);
    const task = await rater.start();
    const draft = { scores: [], misleadingSentences: [0], comment: "So far" };
    await rater.query("mutation ($draft: AnswersInput!) { saveDraft(number: 1, answers: $draft) }", { draft });
    expect(await rater.next()).toEqual({ ...task, draft: { comment: "So far" } });
    await expect(rater.submit(task, draft)).rejects.toThrow("Accuracy has no answer");
    await expect(rater.submit(task, answersOf(6))).rejects.toThrow("Guidance must be from 1 to 5");
    await expect(rater.submit(task, { ...answersOf(3), misleadingSentences: [0] })).rejects.toThrow(
      "Accuracy must be 0",
    );

    const nexts = await Promise.all([1, 2, 3].map(() => rater.submit(task, answersOf(4))));
    expect(nexts.map(({ number }) => number)).toEqual([2, 2, 2]);
    expect((await rater.submit(task, answersOf(2))).number).toBe(2);
    await moveStudy(lab().lead, "close", id);
    await expect(rater.submit(task, answersOf(5))).rejects.toThrow("closed");
    const { assignments } = await lab().lead.query(
      `{ assignments(studyId: "${id}", filter: { status: RATED }) { nodes { corrections answers { scores { scale value } } } } }`,
    );
    expect(assignments.nodes).toEqual([
      { corrections: 1, answers: { scores: expect.arrayContaining([{ scale: "guidance", value: 2 }]) } },
    ]);
  });

  it("returns skipped and abandoned items to the queue, and then refuses the latecomer", async () => {
    const id = await openStudy(lab().lead, 1, { ratersPerItem: 1, holdMinutes: 0.01 });
    const [absent, present] = [await Rater.invite(lab().lead, id), await Rater.invite(lab().lead, id)];
    const abandoned = await absent.skip(await absent.start());
    await expect.poll(() => progressOf(id)).toEqual({ ratings: 0, inHand: 0 });
    expect(await present.rateAll(() => 3)).toContain(tagOf(abandoned));
    await expect(absent.submit(abandoned, answersOf(3))).rejects.toThrow("Others have rated this item");
    expect([await absent.next(), await progressOf(id)]).toEqual([null, { ratings: 3, inHand: 0 }]);
  });

  it("lets the item in hand be finished during a pause, and gives no other", async () => {
    const id = await openStudy(lab().lead, 1);
    const rater = await Rater.invite(lab().lead, id);
    const task = await rater.start();
    await moveStudy(lab().lead, "pause", id);
    expect(await rater.submit(task, answersOf(3))).toBeNull();
    await moveStudy(lab().lead, "open", id);
    expect((await rater.next()).number).toBe(2);
  });

  it("shuts out a link that has expired or was revoked, and lets a new one carry on", async () => {
    const { lead } = lab();
    const id = await openStudy(lead, 1);
    const brief = await Rater.invite(lead, id, 1e-6);
    await expect.poll(() => brief.query("{ me { name } }")).toEqual({ me: null });

    const rater = await Rater.invite(lead, id);
    const task = await rater.submit(await rater.start(), answersOf(3));
    await lead.query(`mutation { revokeAnnotator(id: "${rater.id}") { id } }`);
    await expect(rater.next()).rejects.toThrow("UNAUTHENTICATED");
    expect(await progressOf(id)).toEqual({ ratings: 1, inHand: 0 });
    const { renewAnnotator } = await lead.query(`mutation { renewAnnotator(id: "${rater.id}") { url } }`);
    expect(await new Rater(lab().url, renewAnnotator.url.split("#")[1]).next()).toEqual(task);
  });
});
