import { useMutation, useQuery } from "@apollo/client/react";
import { Button } from "@mantine/core";
import { useRouter } from "next/navigation";
import { type ReactNode, use } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { reportFailure } from "../../shared/form/action-button.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { MeContext, useIsLead } from "../../shared/session.ts";

const JOIN = graphql(`
  mutation RateYourself($studyId: ID!, $userId: ID) {
    inviteAnnotator(studyId: $studyId, userId: $userId) { annotator { id } }
  }
`);
const OPEN_STUDIES = graphql(`
  query OldestOpenStudy {
    studies(first: 1, filter: { state: [OPEN] }, sort: { by: CREATED_AT }) { nodes { id name isDemo } }
  }
`);

export function RateYourself({ studyId }: { studyId: string }): ReactNode {
  const router = useRouter();
  const userId = use(MeContext)?.user?.id;
  const [join, { loading }] = useMutation(JOIN, { variables: { studyId, userId } });
  return (
    <Button
      size="xs"
      loading={loading}
      onClick={() => join().then(() => router.push(routes.rate(studyId)), reportFailure)}
    >
      Rate it yourself
    </Button>
  );
}

/** For the first page, while the demo's study is open. */
export function DemoStudyOffer(): ReactNode {
  const study = useQuery(OPEN_STUDIES, { skip: !useIsLead() }).data?.studies.nodes.at(0);
  if (!study?.isDemo) return null;
  return (
    <Section
      title="Try a blind rating study"
      description={`“${study.name}” is open. Rate its tutors' guidance without knowing which wrote what, as your annotators will.`}
      actions={<RateYourself studyId={study.id} />}
    />
  );
}
