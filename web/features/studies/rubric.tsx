import { useMutation } from "@apollo/client/react";
import { Button, Fieldset, Group, NativeSelect, SimpleGrid, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { rangeOf, type Scale } from "../../../core/studies/rubric.ts";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { useIsLead } from "../../shared/session.ts";
import { type Study, UPDATE_STUDY } from "./study.ts";

const KINDS: Record<Scale["kind"], string> = {
  POINTS: "Points from 1",
  YES_NO: "No (0) or yes (1)",
  MARKING: "Marking sentences",
};

/** Anchors are edited as lines of text. `row` tells React the scales apart while they move. */
type ScaleFields = Omit<Scale, "anchors"> & { anchors: string; row: number };

const NEW_SCALE = { key: "", name: "", question: "", kind: "POINTS", anchors: "Poor\nFair\nGood" } as const;

function toScale({ key, name, question, kind, anchors }: ScaleFields): Scale {
  return { key, name, question, kind, anchors: anchors.split("\n").filter((anchor) => anchor.trim()) };
}

function RubricForm({ study, close }: { study: Study; close: () => void }): ReactNode {
  const [update] = useMutation(UPDATE_STUDY);
  const form = useForm<{ rubric: ScaleFields[] }>({
    initialValues: { rubric: study.rubric.map((scale, row) => ({ ...scale, anchors: scale.anchors.join("\n"), row })) },
  });
  const { rubric } = form.values;
  const add = (): void =>
    form.insertListItem("rubric", { ...NEW_SCALE, row: Math.max(...rubric.map(({ row }) => row)) + 1 });
  return (
    <ServerForm
      form={form}
      submitLabel="Save"
      onSubmit={() => update({ variables: { id: study.id, input: { rubric: rubric.map(toScale) } } }).then(close)}
    >
      {rubric.map(({ row }, index) => {
        const field = (name: keyof Scale): object => form.getInputProps(`rubric.${index}.${name}`);
        const moveUp = (): void => form.reorderListItem("rubric", { from: index, to: index - 1 });
        const remove = (): void => form.removeListItem("rubric", index);
        return (
          <Fieldset key={row} legend={`Scale ${index + 1}`}>
            <Stack gap="xs">
              <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xs">
                <TextInput label="Name" required {...field("name")} />
                <TextInput label="Column in exports" required {...field("key")} />
                <NativeSelect
                  label="Answered by"
                  data={Object.entries(KINDS).map(([value, label]) => ({ value, label }))}
                  {...field("kind")}
                />
              </SimpleGrid>
              <Textarea label="Question" required autosize {...field("question")} />
              <Textarea
                label="What each value means, one a line, lowest first"
                required
                autosize
                {...field("anchors")}
              />
              <Group gap="xs" justify="flex-end">
                <Button variant="default" size="xs" disabled={index === 0} onClick={moveUp}>
                  Move up
                </Button>
                <Button variant="default" size="xs" disabled={rubric.length === 1} onClick={remove}>
                  Remove
                </Button>
              </Group>
            </Stack>
          </Fieldset>
        );
      })}
      <Button variant="default" size="xs" mr="auto" onClick={add}>
        Add a scale
      </Button>
    </ServerForm>
  );
}

export function Rubric({ study }: { study: Study }): ReactNode {
  const canEdit = useIsLead() && study.state === "DRAFT";
  return (
    <Section
      title="Rubric"
      description="What annotators are asked about each item. It is fixed once the study opens."
      actions={
        canEdit && (
          <DialogButton label="Edit rubric" wide>
            {(close) => <RubricForm study={study} close={close} />}
          </DialogButton>
        )
      }
    >
      {study.rubric.map((scale) => (
        <div key={scale.key}>
          <Text size="sm">
            <b>{scale.name}.</b> {scale.question}
          </Text>
          <Text size="xs" c="dimmed">
            {scale.anchors.map((anchor, index) => `${rangeOf(scale)[0] + index} ${anchor}`).join(" · ")}
          </Text>
        </div>
      ))}
    </Section>
  );
}
