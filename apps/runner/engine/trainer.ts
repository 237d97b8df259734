import { adamSettings, adamState, adamStep } from "../../../core/network/adam.ts";
import { rowAdagrad, rowGradients, type TableOptimiser, type TableRule } from "../../../core/network/embedding.ts";
import { gradients } from "../../../core/network/gradients.ts";
import { type Batch, batchInputs, type Model } from "../../../core/network/model.ts";
import { mapValues, type NamedFloats } from "../../../core/network/tensor.ts";
import type { Value } from "../../../core/network/value.ts";
import { Session } from "../../../runtime/session.ts";

export interface TrainerSettings {
  /** The matrices and tables to train. The rest stay frozen. */
  trained: string[];
  learningRate: number;
  tableLearningRate: number;
  /** Row-wise Adagrad unless given. */
  tableRule?: TableRule;
  weightDecay: number;
}

const outputFor = (name: string): string => `${name}.out`;

/** Trains a model's weights in place. Forward pass, backward pass and Adam are one graph, run once a step. */
export class Trainer {
  private steps = 0;
  private readonly state: NamedFloats;
  private readonly tables: Record<string, TableOptimiser>;

  private constructor(
    private readonly model: Model,
    private readonly settings: TrainerSettings,
    private readonly session: Session,
  ) {
    const trained = (weights: NamedFloats): NamedFloats =>
      Object.fromEntries(Object.entries(weights).filter(([name]) => settings.trained.includes(name)));
    this.state = adamState(trained(model.matrices));
    this.tables = mapValues(trained(model.tables), (table) => (settings.tableRule ?? rowAdagrad)(table));
  }

  static async open(model: Model, settings: TrainerSettings): Promise<Trainer> {
    const variables = settings.trained.map((name) => model.variables[name]);
    const outputs: Record<string, Value> = { loss: model.loss };
    for (const [index, gradient] of gradients(model.loss, variables).entries()) {
      const name = settings.trained[index];
      const results =
        name in model.tables ? { [name]: gradient } : adamStep(name, variables[index], gradient, settings.weightDecay);
      for (const [result, value] of Object.entries(results)) outputs[outputFor(result)] = value;
    }
    return new Trainer(model, settings, await Session.open(outputs));
  }

  /** Returns the batch's loss before the step. `rateShare` scales both learning rates. */
  async step(batch: Batch, rateShare: number): Promise<number> {
    const { model, settings } = this;
    const outputs = await this.session.run({
      ...model.matrices,
      ...this.state,
      ...adamSettings(++this.steps, settings.learningRate * rateShare),
      ...batchInputs(model.tables, batch),
    });
    for (const [name, tensor] of Object.entries(this.state)) tensor.data.set(outputs[outputFor(name)].data);
    for (const [name, optimise] of Object.entries(this.tables)) {
      const rows = rowGradients(model.tables[name], batch.bags[name].bags, outputs[outputFor(name)].data);
      optimise(rows, settings.tableLearningRate * rateShare);
    }
    return outputs.loss.data[0];
  }

  close(): Promise<void> {
    return this.session.close();
  }
}
