import { setTimeout } from "node:timers/promises";
import type { Api } from "../../support/api.ts";
import { importText, jobsOf, launch, smallPgn } from "../../support/experiments.ts";
import { answersOf, importFile, openStudy, Rater, readStudy } from "../../support/studies.ts";
import { ratingsCsv } from "../rating.ts";
import { millisecondsOf } from "../timing.ts";
import { type Ids, positionsOf, RATERS, type Size } from "./synthetic-lab.ts";

const POSITIONS = 100;
const PAUSE_MS = 100;

/** From each answer to the next item, for as long as it takes to import ratings and games beside a training job. */
export async function annotatorWaits(lead: Api, ids: Ids, size: Size): Promise<{ waits: number[]; importMs: number }> {
  const studyId = await openStudy(lead, POSITIONS, { attentionCheckEvery: 0 });
  const csv = ratingsCsv(positionsOf(size), RATERS);
  const experiment = await launch(lead, ids.realDataset, "endless");
  while ((await jobsOf(lead, experiment))["Train pooled"].status !== "RUNNING") await setTimeout(PAUSE_MS);

  let rater = await Rater.invite(lead, studyId);
  let task = await rater.start();
  let isImporting = true;
  await importText(lead, "more.pgn", smallPgn(), { synthetic: true });
  const importing = millisecondsOf(() => importFile(lead, "importRatings", ids.study, csv)).finally(() => {
    isImporting = false;
  });
  const waits: number[] = [];
  while (isImporting) {
    waits.push(await millisecondsOf(async () => (task = await rater.submit(task, answersOf(3)))));
    await setTimeout(PAUSE_MS);
    if (task) continue;
    rater = await Rater.invite(lead, studyId);
    task = await rater.start();
  }
  const importMs = await importing;
  const { progress } = await readStudy(lead, ids.study, "progress { ratings }");
  if (progress.ratings !== 2 * size.ratings) throw new Error(`The study has ${progress.ratings} ratings.`);
  await lead.query("mutation ($id: ID!) { cancelExperiment(id: $id) { id } }", { id: experiment });
  return { waits, importMs };
}
