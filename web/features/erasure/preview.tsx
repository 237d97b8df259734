import { useMutation, useQuery } from "@apollo/client/react";
import { Button, Checkbox, Group, Skeleton, Stack, Text, TextInput } from "@mantine/core";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { UNCACHED } from "../../shared/api/client.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { useAction } from "../../shared/api/use-action.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { Link } from "../../shared/display/link.tsx";
import { Notes } from "../../shared/display/notes.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import type { Domain } from "../../shared/domains.ts";
import { routes } from "../../shared/routes.ts";
import { describeMentions, HOLDING, type Holding, Holdings } from "./holdings.tsx";

const PREVIEW = graphql(
  `query ErasurePreview($person: PersonInput!) {
    erasurePreview(person: $person) {
      name uploads outOfReach exportPath earlier { id } scrubbed { place rows } holdings { ...HoldingCounts }
    }
  }`,
  [HOLDING],
);
const ERASE = graphql("mutation EraseStudent($person: PersonInput!) { eraseStudent(person: $person) { id } }");

export type Person = { studentId: string } | { name: string; domain: Domain };

function Confirmation({
  name,
  person,
  exportPath,
}: {
  name: string;
  person: Person;
  exportPath: string | null;
}): ReactNode {
  const [typed, setTyped] = useState("");
  const [erase] = useMutation(ERASE);
  const router = useRouter();
  const confirm = useAction(async () => {
    const { data } = await erase({ variables: { person } });
    if (data) router.push(routes.erasure(data.eraseStudent.id));
  });
  return (
    <>
      <Problem message={confirm.problem} />
      <Group align="flex-end" gap="xs">
        <TextInput
          flex="1 1 14rem"
          label={`Erasing cannot be undone. Type ${name} to confirm`}
          autoComplete="off"
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        {exportPath && (
          <Button variant="default" component="a" href={exportPath} download>
            Export their data
          </Button>
        )}
        <Button color="red" disabled={typed.trim() !== name} loading={confirm.pending} onClick={() => confirm.run()}>
          Erase for good
        </Button>
      </Group>
    </>
  );
}

/** All that is held about a person, with the ways to export and to erase it. */
export function Preview(props: { person: Person }): ReactNode {
  const [spared, setSpared] = useState<{ id: string; name: string }[]>([]);
  const person = { ...props.person, sparedDatasetIds: spared.map(({ id }) => id) };
  const { data, error } = useQuery(PREVIEW, {
    variables: { person },
    ...UNCACHED,
  });
  if (error) return <Problem message={error.message} />;
  if (!data) return <Skeleton h={240} data-loading />;

  const { name, holdings, uploads, scrubbed, outOfReach, exportPath, earlier } = data.erasurePreview;
  const spare = ({ dataset }: Holding): ReactNode =>
    dataset && (
      <Button variant="default" size="xs" onClick={() => setSpared([...spared, dataset])}>
        Someone else
      </Button>
    );
  return (
    <Stack>
      <Text size="sm">
        {holdings.length > 0
          ? "Erasing deletes all of this. Models that learned from them are withdrawn, and can be retrained in one step."
          : "No dataset holds this name. Erasing it keeps it out of later imports."}{" "}
        {earlier && <Link href={routes.erasure(earlier.id)}>This name has been erased before.</Link>}
      </Text>
      {holdings.length > 0 && (
        <Holdings holdings={holdings} last={{ header: "Not them?", numeric: true, cell: spare }} />
      )}
      {spared.map((dataset) => (
        <Checkbox
          key={dataset.id}
          label={`Leave ${dataset.name} as it is`}
          checked
          onChange={() => setSpared(spared.filter((other) => other !== dataset))}
        />
      ))}
      <Facts
        facts={{
          "Uploaded files to delete, whoever else is in them": uploads.join(", ") || null,
          "Text in which the name is replaced": describeMentions(scrubbed ?? []) || null,
        }}
      />
      <div>
        <Text size="sm" fw={600}>
          Out of the lab’s reach
        </Text>
        <Notes notes={outOfReach} />
      </div>
      <Confirmation name={name} person={person} exportPath={exportPath} />
    </Stack>
  );
}
