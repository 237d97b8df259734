import { syntheticAnswerTable } from "./answer-table.ts";
import type { Api, Json } from "./api.ts";
import { importText, launchUntrained, readExperiment, settled } from "./experiments.ts";

/** Three synthetic math students with a few test records, and nothing trained. */
export async function bareExperiment(api: Api): Promise<string> {
  const table = syntheticAnswerTable({ students: 5, questions: 8 });
  const datasetId = await importText(api, "answers.csv", table, { studentCount: 3, trainRecords: 2, testRecords: 3 });
  const id = await launchUntrained(api, datasetId);
  await settled(api, id);
  return id;
}

/** For each student in order, a simulator's raw answers. */
export async function answersBy(api: Api, id: string, simulator: string): Promise<string[][]> {
  const { dataset } = await readExperiment(api, id, "dataset { students { id } }");
  const query = `query ($id: ID!, $student: ID!) {
    testRecords(experimentId: $id, studentId: $student, first: 100) { nodes { answers { simulator answer } } }
  }`;
  return Promise.all(
    dataset.students.map(async (student: Json) => {
      const { nodes } = (await api.query(query, { id, student: student.id })).testRecords;
      const answers = nodes.flatMap((record: Json) => record.answers);
      return answers.filter((each: Json) => each.simulator === simulator).map((each: Json) => each.answer);
    }),
  );
}
