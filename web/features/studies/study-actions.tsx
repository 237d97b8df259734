import { useMutation } from "@apollo/client/react";
import { Checkbox, Text, Textarea } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { routes } from "../../shared/routes.ts";
import { updateUrl } from "../../shared/url-state.ts";
import { GiveawayList } from "./giveaways.tsx";
import { RateYourself } from "./rate-yourself.tsx";
import type { Study } from "./study.ts";

const OPEN = graphql(`
  mutation OpenStudy($id: ID!, $acceptGiveaways: Boolean) { openStudy(id: $id, acceptGiveaways: $acceptGiveaways) { id } }
`);
const PAUSE = graphql("mutation PauseStudy($id: ID!) { pauseStudy(id: $id) { id } }");
const CLOSE = graphql("mutation CloseStudy($id: ID!) { closeStudy(id: $id) { id } }");
const UNBLIND = graphql(`
  mutation UnblindStudy($id: ID!, $reason: String!) { unblindStudy(id: $id, reason: $reason) { id } }
`);
const DELETE = graphql("mutation DeleteStudy($id: ID!) { deleteStudy(id: $id) }");

/** The first tab is the one that matters most in the study's new state. */
const showFirstTab = (): void => updateUrl({ tab: null });

function OpenForm({ study: { id, obstacle, giveaways } }: { study: Study }): ReactNode {
  const [open] = useMutation(OPEN, { onCompleted: showFirstTab });
  const form = useForm({ initialValues: { acceptGiveaways: false } });
  const found = giveaways ?? [];
  return (
    <ServerForm
      form={form}
      submitLabel="Open study"
      waitingFor={obstacle ?? (found.length > 0 && !form.values.acceptGiveaways && "Mend these, or accept them.")}
      onSubmit={(values) => open({ variables: { id, ...values } })}
    >
      <Text size="sm">
        Annotators can start at once. The items, the rubric and the raters per item are fixed from then on, and you see
        only progress and agreement until you close the study.
      </Text>
      {found.length > 0 && (
        <>
          <GiveawayList giveaways={found} />
          <Checkbox
            label="Open it although this text may give conditions away"
            description="This is logged, and the results will say so."
            {...form.getInputProps("acceptGiveaways", { type: "checkbox" })}
          />
        </>
      )}
    </ServerForm>
  );
}

function UnblindForm({ id }: { id: string }): ReactNode {
  const [unblind] = useMutation(UNBLIND, { onCompleted: showFirstTab });
  const form = useForm({ initialValues: { reason: "" } });
  return (
    <ServerForm
      form={form}
      submitLabel="Unblind for good"
      onSubmit={(values) => unblind({ variables: { id, ...values } })}
    >
      <Text size="sm">
        Choosing when to stop after seeing results makes chance differences look real. This cannot be undone, and the
        results will always carry your name, the date and your reason.
      </Text>
      <Textarea label="Reason" required rows={3} data-autofocus {...form.getInputProps("reason")} />
    </ServerForm>
  );
}

export function StudyActions({ study }: { study: Study }): ReactNode {
  const { id, name, state, isUnblinded } = study;
  const router = useRouter();
  const [resume] = useMutation(OPEN, { variables: { id } });
  const [pause] = useMutation(PAUSE, { variables: { id } });
  const [close] = useMutation(CLOSE, { variables: { id }, onCompleted: showFirstTab });
  const [remove] = useMutation(DELETE, { variables: { id }, onCompleted: () => router.replace(routes.studies) });
  return (
    <>
      {state === "DRAFT" && (
        <DialogButton label="Open study" title="Open the study?" primary wide={Boolean(study.giveaways?.length)}>
          {() => <OpenForm study={study} />}
        </DialogButton>
      )}
      {state === "OPEN" && <RateYourself studyId={id} />}
      {state === "OPEN" && <ActionButton label="Pause" onClick={pause} />}
      {state === "PAUSED" && <ActionButton label="Resume" onClick={resume} />}
      {state !== "DRAFT" && !isUnblinded && (
        <DialogButton label="Unblind early" title="See the results before the study closes?">
          {() => <UnblindForm id={id} />}
        </DialogButton>
      )}
      {state !== "CLOSED" && (
        <ConfirmButton label="Close study" question="Close the study for good?" onConfirm={close}>
          {state === "DRAFT"
            ? "Nobody will rate it here. Close a draft to import ratings that were gathered elsewhere."
            : "Rating ends and the results are shown. A closed study cannot open again."}
        </ConfirmButton>
      )}
      <ConfirmButton label="Delete" question={`Delete “${name}”?`} onConfirm={remove}>
        This deletes its items, links and ratings for good.
      </ConfirmButton>
    </>
  );
}
