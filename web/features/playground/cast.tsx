/** Who answers: the dataset, the student and the simulators, all kept in the address. */
import { useQuery } from "@apollo/client/react";
import { Chip, Flex, Group, NativeSelect, Paper, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { including } from "../../shared/linked.ts";
import { updateUrl, useAddress } from "../../shared/url-state.ts";
import { titleOf } from "../datasets/content.ts";
import { NO_PROBLEM } from "./playground.ts";

const CHOICE = graphql("fragment PlaygroundChoice on Dataset { id name version experiments { id } }");
const DATASETS = graphql(
  `query PlaygroundDatasets($student: ID!, $experiment: ID!, $datasetId: ID!) {
    student(id: $student) { id dataset { ...PlaygroundChoice } }
    experiment(id: $experiment) { id dataset { ...PlaygroundChoice } }
    linked: dataset(id: $datasetId) { ...PlaygroundChoice }
    datasets(first: 1000, filter: { kind: RECORDS, status: [SUCCEEDED] }) { nodes { ...PlaygroundChoice } }
  }`,
  [CHOICE],
);
const DATASET = graphql(`
  query PlaygroundDataset($id: ID!) {
    dataset(id: $id) {
      id domain provenance
      students { id pseudonym rating }
      experiments { id name sweep { id } simulators { id name family } }
    }
  }
`);

const MAX_SIMULATORS = 12;

type Dataset = NonNullable<ResultOf<typeof DATASET>["dataset"]>;

export interface Cast {
  datasets: ResultOf<typeof DATASETS>["datasets"]["nodes"];
  dataset: Dataset;
  studentId: string;
  /** The experiment whose simulators are on offer, beside those already chosen. */
  experiment: Dataset["experiments"][number] | undefined;
  simulatorIds: string[];
}

/** `cast` is undefined while it loads, and null if there is no dataset to play on. */
export function useCast(): { cast: Cast | null | undefined; error: Error | undefined } {
  const address = useAddress();
  const wanted = { student: address.get("student") ?? "", experiment: address.get("experiment") ?? "" };
  const listing = useQuery(DATASETS, { variables: { ...wanted, datasetId: address.get("dataset") ?? "" } });
  const listed = listing.data ?? listing.previousData;
  const implied = (listed?.student ?? listed?.experiment)?.dataset;
  const datasets = including(listed?.datasets.nodes ?? [], listed?.linked, implied);
  const named = address.get("dataset") ?? implied?.id;
  const chosen =
    datasets.find(({ id }) => id === named) ??
    datasets.find(({ experiments }) => experiments.length > 0) ??
    datasets.at(0);
  const details = useQuery(DATASET, { variables: { id: chosen?.id ?? "" }, skip: !chosen });
  const error = listing.error ?? details.error;
  const dataset = details.data?.dataset;
  const student = dataset?.students.find(({ id }) => id === wanted.student) ?? dataset?.students.at(0);
  if (!dataset || !student) return { cast: listed && (!chosen || dataset) ? null : undefined, error };

  const { experiments } = dataset;
  const experiment =
    experiments.find(({ id }) => id === wanted.experiment) ??
    experiments.findLast(({ sweep, simulators }) => !sweep && simulators.length > 0) ??
    experiments.at(-1);
  const known = new Set(experiments.flatMap(({ simulators }) => simulators.map(({ id }) => id)));
  // A request to an endpoint is sent only once it has been asked for.
  const usual = experiment?.simulators.filter(({ family }) => family !== "PROMPTED").map(({ id }) => id) ?? [];
  const simulatorIds = (address.get("simulators")?.split(" ") ?? usual)
    .filter((id) => known.has(id))
    .slice(0, MAX_SIMULATORS);
  return { cast: { datasets, dataset, studentId: student.id, experiment, simulatorIds }, error };
}

export function CastFields({
  cast: { datasets, dataset, studentId, experiment, simulatorIds },
}: {
  cast: Cast;
}): ReactNode {
  const offered = dataset.experiments.flatMap(({ id: experimentId, name: origin, simulators }) =>
    experimentId === experiment?.id
      ? simulators
      : simulators
          .filter(({ id }) => simulatorIds.includes(id))
          .map(({ id, name }) => ({ id, name: `${name} of ${origin}` })),
  );
  const simulators = (ids: string[]): string => ids.join(" ") || "none";
  return (
    <Paper p="md">
      <Stack gap="sm">
        <Flex gap="sm" wrap="wrap">
          <NativeSelect
            label="Dataset"
            flex="2 1 14rem"
            data={datasets.map((each) => ({ value: each.id, label: titleOf(each) }))}
            value={dataset.id}
            onChange={({ currentTarget: { value } }) =>
              updateUrl({ ...NO_PROBLEM, dataset: value, student: null, experiment: null, simulators: null })
            }
          />
          <NativeSelect
            label="Student"
            flex="1 1 9rem"
            data={dataset.students.map(({ id, pseudonym, rating }) => ({
              value: id,
              label: rating ? `${pseudonym}, rated ${rating}` : pseudonym,
            }))}
            value={studentId}
            onChange={({ currentTarget: { value } }) =>
              updateUrl({ dataset: dataset.id, student: value, record: null })
            }
          />
          <NativeSelect
            label="Simulators from"
            flex="2 1 14rem"
            disabled={!experiment}
            data={dataset.experiments.map(({ id, name }) => ({ value: id, label: name }))}
            value={experiment?.id}
            onChange={({ currentTarget: { value } }) =>
              updateUrl({ dataset: dataset.id, experiment: value, simulators: simulators(simulatorIds) })
            }
          />
        </Flex>
        <Chip.Group multiple value={simulatorIds} onChange={(ids) => updateUrl({ simulators: simulators(ids) })}>
          <Group gap={8} role="group" aria-label="Simulators">
            {offered.map(({ id, name }) => (
              <Chip
                key={id}
                value={id}
                size="xs"
                variant="outline"
                disabled={simulatorIds.length === MAX_SIMULATORS && !simulatorIds.includes(id)}
              >
                {name}
              </Chip>
            ))}
          </Group>
        </Chip.Group>
      </Stack>
    </Paper>
  );
}
