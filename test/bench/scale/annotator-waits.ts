import { setTimeout } from "node:timers/promises";
import type { Api } from "../../support/api.ts";
import { importText, jobsOf, launch, smallPgn } from "../../support/experiments.ts";
import { answersOf, importFile, openStudy, Rater, ratingsCsv, readStudy } from "../../support/studies.ts";
import { millisecondsOf } from "../timing.ts";
import { type Ids, positionsOf, RATERS, type Size } from "./synthetic-lab.ts";

const POSITIONS = 100;
const PAUSE_MS = 100;
const READINGS = 5;

export interface Waits {
  waits: number[];
  milliseconds: number;
}

/** From each answer to the next item, for as long as it takes to do each thing beside a training job. */
export async function annotatorWaits(lead: Api, ids: Ids, size: Size): Promise<Record<"reading" | "importing", Waits>> {
  const studyId = await openStudy(lead, POSITIONS, { attentionCheckEvery: 0 });
  const csv = ratingsCsv(positionsOf(size), RATERS);
  const experiment = await launch(lead, ids.realDataset, "endless");
  while ((await jobsOf(lead, experiment))["Train pooled"].status !== "RUNNING") await setTimeout(PAUSE_MS);

  let rater = await Rater.invite(lead, studyId);
  let task = await rater.start();
  async function waitsDuring(work: Promise<unknown>): Promise<Waits> {
    let isBusy = true;
    const timing = millisecondsOf(() => work).finally(() => {
      isBusy = false;
    });
    const waits: number[] = [];
    while (isBusy) {
      waits.push(await millisecondsOf(async () => (task = await rater.submit(task, answersOf(3)))));
      await setTimeout(PAUSE_MS);
      if (task) continue;
      rater = await Rater.invite(lead, studyId);
      task = await rater.start();
    }
    return { waits, milliseconds: await timing };
  }
  async function readResults(): Promise<void> {
    for (let time = 0; time < READINGS; time++) {
      for (const fields of ["agreement { ordinal }", "results { verdict }"]) await readStudy(lead, ids.study, fields);
    }
  }

  const reading = await waitsDuring(readResults());
  await importText(lead, "more.pgn", smallPgn(), { synthetic: true });
  const importing = await waitsDuring(importFile(lead, "importRatings", ids.study, csv));
  const { progress } = await readStudy(lead, ids.study, "progress { ratings }");
  if (progress.ratings !== 2 * size.ratings) throw new Error(`The study has ${progress.ratings} ratings.`);
  await lead.query("mutation ($id: ID!) { cancelExperiment(id: $id) { id } }", { id: experiment });
  return { reading, importing };
}
