import { Random } from "../../core/random.ts";
import { syntheticMistakes } from "../../seeds/demo-cohort.ts";
import { Api, type Json } from "./api.ts";

export const CONDITIONS = ["zanzibar", "quokka", "xylophone"];

/** The text ends in a tag such as "7/2", position and condition, by which a test knows what an annotator was given. */
export function responsesCsv(positions: number): string {
  const rows = syntheticMistakes(positions, 3).flatMap(({ fen, wrongMove }, position) =>
    CONDITIONS.map(
      (condition, index) => `${condition},${fen},${wrongMove},socratic,Look again. Item ${position}/${index}`,
    ),
  );
  return ["condition,fen,wrong_move,mode,guidance", ...rows].join("\n");
}

export const tagOf = (task: Json): string => task.sentences.join("").match(/\d+\/\d/)?.[0] ?? "check";

export async function draftStudy(lead: Api, csv: string, settings: object = {}): Promise<string> {
  const input = { name: "A study", ...settings };
  const { createStudy } = await lead.query("mutation ($input: StudyInput!) { createStudy(input: $input) { id } }", {
    input,
  });
  await importFile(lead, "importResponses", createStudy.id, csv);
  return createStudy.id;
}

export async function importFile(lead: Api, mutation: string, id: string, csv: string): Promise<void> {
  const uploadId = await lead.upload("file.csv", csv);
  await lead.query(`mutation ($id: ID!, $uploadId: ID!) { ${mutation}(studyId: $id, uploadId: $uploadId) { id } }`, {
    id,
    uploadId,
  });
}

export async function openStudy(lead: Api, positions: number, settings: object = {}): Promise<string> {
  const id = await draftStudy(lead, responsesCsv(positions), settings);
  await lead.query("mutation ($id: ID!) { openStudy(id: $id, acceptGiveaways: true) { id } }", { id });
  return id;
}

export async function readStudy(api: Api, id: string, fields: string): Promise<Json> {
  return (await api.query(`query ($id: ID!) { study(id: $id) { ${fields} } }`, { id })).study;
}

export const moveStudy = (lead: Api, verb: string, id: string): Promise<Json> =>
  lead.query(`mutation ($id: ID!) { ${verb}Study(id: $id) { id } }`, { id });

export const answersOf = (guidance: number, comment = ""): object => ({
  scores: Object.entries({ accuracy: 1, guidance, personalization: 3 }).map(([scale, value]) => ({ scale, value })),
  misleadingSentences: [],
  comment,
});

const STEP = "{ task { number sentences draft { comment } } }";

/** An annotator who came in by a link. */
export class Rater extends Api {
  id = "";

  static async invite(lead: Api, studyId: string, expiresInDays?: number): Promise<Rater> {
    const { inviteAnnotator: made } = await lead.query(
      "mutation ($studyId: ID!, $expiresInDays: Float) { inviteAnnotator(studyId: $studyId, expiresInDays: $expiresInDays) { url annotator { id } } }",
      { studyId, expiresInDays },
    );
    return Object.assign(new Rater(lead.url, made.url.split("#")[1]), { id: made.annotator.id });
  }

  start(chessRating = 1800): Promise<Json> {
    return this.step(`mutation { step: startRating(chessRating: ${chessRating}) ${STEP} }`);
  }

  next(): Promise<Json> {
    return this.step(`mutation { step: nextTask ${STEP} }`);
  }

  submit({ number }: Json, answers: object): Promise<Json> {
    return this.step(
      `mutation ($answers: AnswersInput!) { step: submitRating(number: ${number}, answers: $answers) ${STEP} }`,
      { answers },
    );
  }

  skip({ number }: Json): Promise<Json> {
    return this.step(`mutation { step: skipTask(number: ${number}, reason: "Too hard") ${STEP} }`);
  }

  /** Rates all that they are given, and resolves to its tags in order. */
  async rateAll(score: (tag: string, task: Json) => number, chessRating?: number): Promise<string[]> {
    const tags: string[] = [];
    for (
      let task = await this.start(chessRating);
      task;
      task = await this.submit(task, answersOf(score(tagOf(task), task)))
    ) {
      tags.push(tagOf(task));
    }
    return tags;
  }

  private async step(mutation: string, variables?: object): Promise<Json> {
    return (await this.query(mutation, variables)).step.task;
  }
}

export function ratingsCsv(positions: number, ratersPerItem: number): string {
  const random = new Random(1);
  const rows = Array.from({ length: positions * ratersPerItem }, (_, row) =>
    CONDITIONS.map((condition) =>
      [
        `R${row % 200}`,
        condition,
        `P${1 + Math.floor(row / ratersPerItem)}`,
        random.below(2),
        1 + random.below(5),
        1 + random.below(5),
      ].join(),
    ),
  );
  return ["rater,condition,position,accuracy,guidance,personalization", ...rows.flat()].join("\n");
}
