import { Group, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Facts } from "../../shared/display/facts.tsx";
import { formatCount, formatTime } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { RecipeSettings } from "../recipes/recipe-settings.tsx";
import { DownloadButton } from "../serving/download-button.tsx";
import { familyOf, type Training } from "./training.ts";

export function SetupView({ training }: { training: Training }): ReactNode {
  const { experiment, adapter, episodes, tutors, settings } = training;
  const weights = tutors.flatMap(({ name, downloadUrl }) => (downloadUrl ? [{ name, downloadUrl }] : []));
  return (
    <Stack>
      <Section title="What was run">
        <Facts
          facts={{
            Experiment: <Link href={routes.experiment(experiment.id)}>{experiment.name}</Link>,
            Simulator: adapter ? <Link href={routes.adapter(adapter.id)}>{adapter.name}</Link> : "Not trained yet",
            "GPT endpoint": training.endpoint ?? "None",
            Seed: training.seed,
            Launched: formatTime(training.createdAt),
          }}
        />
      </Section>
      {episodes && (
        <FiguresSection
          title="Episodes"
          description={`Mistakes that lose at least ${settings.leastLoss} centipawns, with every legal move scored. No position is in two of the parts.`}
          provenance={training.comparison.provenance}
        >
          <Facts
            facts={{
              Training: formatCount(episodes.train.count),
              Validation: formatCount(episodes.validation.count),
              "Held out": formatCount(episodes.heldOut.count),
              "Scored by": episodes.scoredBy,
              "Positions searched": formatCount(episodes.searched),
              "From the cache": formatCount(episodes.cached),
            }}
          />
        </FiguresSection>
      )}
      {weights.length > 0 && (
        <Section title="Weights">
          <Group gap="xs">
            {weights.map(({ name, downloadUrl }) => (
              <DownloadButton key={name} label={name} path={downloadUrl} />
            ))}
          </Group>
        </Section>
      )}
      <Section title={`Recipe ${training.recipeName}`} description="Its settings as they were at the launch.">
        <RecipeSettings recipe={{ domain: "CHESS", family: familyOf(training), settings }} />
      </Section>
    </Stack>
  );
}
