import { useMutation } from "@apollo/client/react";
import { NumberInput, SimpleGrid, Textarea, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { Facts } from "../../shared/display/facts.tsx";
import { countOf } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { ExperimentSelect } from "./experiment-select.tsx";
import { type Study, UPDATE_STUDY } from "./study.ts";

const NUMBERS = [
  { name: "ratersPerItem", label: "Raters per item", description: "No item gets more." },
  { name: "attentionCheckEvery", label: "Items per attention check", description: "0 gives no checks." },
  { name: "seed", label: "Seed", description: "Decides each annotator's order." },
  { name: "itemsPerAnnotator", label: "Most items per annotator", description: "0 sets no limit.", isAdjustable: true },
  {
    name: "holdMinutes",
    label: "Minutes that an idle item is held",
    description: "Then others can have it.",
    isAdjustable: true,
  },
];

function SettingsForm({ study, close }: { study: Study; close: () => void }): ReactNode {
  const { id, name, instructions, studentProfile, ratersPerItem, attentionCheckEvery, seed } = study;
  const { itemsPerAnnotator, holdMinutes, experiment } = study;
  const isDraft = study.state === "DRAFT";
  const [update] = useMutation(UPDATE_STUDY);
  const form = useForm({
    initialValues: {
      ...(isDraft && { name, instructions, studentProfile, ratersPerItem, attentionCheckEvery, seed }),
      itemsPerAnnotator,
      holdMinutes,
      experimentId: experiment?.id ?? "",
    },
  });
  return (
    <ServerForm
      form={form}
      submitLabel="Save"
      onSubmit={(values) =>
        update({ variables: { id, input: { ...values, experimentId: values.experimentId || null } } }).then(close)
      }
    >
      {isDraft && (
        <>
          <TextInput label="Name" required {...form.getInputProps("name")} />
          <Textarea label="Instructions" required autosize {...form.getInputProps("instructions")} />
          <Textarea
            label="Student profile"
            description="The student whom the guidance should suit. It stands beside every item."
            autosize
            {...form.getInputProps("studentProfile")}
          />
        </>
      )}
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {NUMBERS.filter(({ isAdjustable }) => isDraft || isAdjustable).map(({ name: setting, label, description }) => (
          <NumberInput
            key={setting}
            label={label}
            description={description}
            required
            hideControls
            allowDecimal={setting === "holdMinutes"}
            {...form.getInputProps(setting)}
          />
        ))}
        <ExperimentSelect {...form.getInputProps("experimentId")} />
      </SimpleGrid>
    </ServerForm>
  );
}

export function Settings({ study }: { study: Study }): ReactNode {
  const { experiment, attentionCheckEvery } = study;
  return (
    <Section
      title="Settings"
      actions={
        useIsLead() && (
          <DialogButton label="Edit settings" wide>
            {(close) => <SettingsForm study={study} close={close} />}
          </DialogButton>
        )
      }
    >
      <Facts
        facts={{
          "Raters per item": study.ratersPerItem,
          "Attention checks": attentionCheckEvery ? `One in ${attentionCheckEvery} items` : "None",
          "Most items per annotator": study.itemsPerAnnotator || "No limit",
          "An idle item is held for": countOf(study.holdMinutes, "minute"),
          Seed: study.seed,
          Experiment: experiment && <Link href={routes.experiment(experiment.id)}>{experiment.name}</Link>,
        }}
      />
      <Facts
        facts={{
          Instructions: <span style={{ whiteSpace: "pre-wrap" }}>{study.instructions}</span>,
          "Student profile": study.studentProfile || null,
        }}
      />
    </Section>
  );
}
