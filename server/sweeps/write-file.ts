/** An experiment file is written from the rows and never stored, so it holds no learner's name and no file's. */
import type { EntityManager } from "typeorm";
import { Document, isSeq, visit } from "yaml";
import type { Description } from "../../core/experiments/description.ts";
import { referenceOf } from "../../core/experiments/grid.ts";
import { isModelRecipe } from "../../core/language-models/recipe.ts";
import type { ProtocolName } from "../../core/protocols.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found } from "../graphql/errors.ts";
import { Recipe } from "../recipes/recipe.ts";
import { TutorTraining } from "../tutoring/tutor-training.ts";
import { datasetReference, priorReferences } from "./find-data.ts";
import type { Sweep } from "./sweep.ts";

/** Every setting is written out, so any recipe of the family can stand in for one that has been deleted. */
async function recipeNameOf(db: EntityManager, { datasetId, recipeName, settings }: Experiment): Promise<string> {
  const { domain } = await db.findOneByOrFail(Dataset, { id: datasetId });
  const family = isModelRecipe(settings) ? "LANGUAGE_MODEL" : "COMPACT";
  const recipes = await db.find(Recipe, { where: { domain, family }, order: { serial: "ASC" } });
  return found(recipes.find(({ name }) => name === recipeName) ?? recipes.at(0), "recipe").name;
}

async function describe(db: EntityManager, experiment: Experiment, swept: string[] = []): Promise<Description> {
  const { id: experimentId, name, question, settings, priorIds } = experiment;
  const tutors = await db.findOne(TutorTraining, { where: { experimentId }, order: { serial: "ASC" } });
  const fixed = Object.entries(settings ?? {}).filter(([setting]) => !swept.includes(setting));
  return {
    name,
    question: question || undefined,
    data: { dataset: await datasetReference(db, experiment.datasetId) },
    seed: experiment.seed,
    protocol: experiment.protocol as ProtocolName,
    priors: priorIds.length > 0 ? await priorReferences(db, priorIds) : undefined,
    simulators: experiment.simulatorNames ?? undefined,
    tutors: tutors?.recipeName,
    ...(settings
      ? { recipe: await recipeNameOf(db, experiment), settings: Object.fromEntries(fixed.sort()) }
      : { train: false }),
  };
}

function written(description: Description): string {
  const document = new Document(description);
  visit(document, (_key, node) => {
    if (isSeq(node)) node.flow = true;
  });
  return document.toString({ flowCollectionPadding: false, lineWidth: 100 });
}

export const experimentYaml = async (db: EntityManager, experiment: Experiment): Promise<string> =>
  written(await describe(db, experiment));

export async function sweepYaml(db: EntityManager, { id, name, question, axes, seeds }: Sweep): Promise<string> {
  const first = found(await db.findOne(Experiment, { where: { sweepId: id }, order: { serial: "ASC" } }), "sweep");
  const sweep = Object.fromEntries(axes.map(({ setting, values }) => [setting, values]));
  const { seed: _, settings, ...shared } = await describe(db, first, Object.keys(sweep));
  const grid = axes.length > 0 ? { sweep, reference: referenceOf(axes) } : {};
  return written({ ...shared, name, question: question || undefined, seeds, ...grid, settings });
}
