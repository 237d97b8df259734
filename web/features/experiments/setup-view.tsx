import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { isModelRecipe } from "../../../core/language-models/recipe.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { formatCount, formatTime } from "../../shared/display/format.ts";
import { Hash } from "../../shared/display/hash.tsx";
import { Link } from "../../shared/display/link.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { RecipeSettings } from "../recipes/recipe-settings.tsx";
import type { Experiment } from "./experiment.ts";

export function SetupView({ experiment }: { experiment: Experiment }): ReactNode {
  const { dataset } = experiment;
  return (
    <Stack>
      <Section title="What was run" description="The same dataset, settings and seed give the same results.">
        <Facts
          facts={{
            Dataset: <Link href={routes.dataset(dataset.id)}>{dataset.name}</Link>,
            "Content hash": dataset.contentHash && <Hash value={dataset.contentHash} />,
            Students: formatCount(dataset.studentCount),
            Seed: experiment.seed,
            Scoring: experiment.protocol,
            Launched: formatTime(experiment.createdAt),
          }}
        />
      </Section>
      {experiment.settings && (
        <Section title={`Recipe ${experiment.recipeName}`} description="Its settings as they were at the launch.">
          <RecipeSettings
            recipe={{
              domain: dataset.domain,
              family: isModelRecipe(experiment.settings) ? "LANGUAGE_MODEL" : "COMPACT",
              settings: experiment.settings,
            }}
          />
        </Section>
      )}
    </Stack>
  );
}
