import { Column, Entity } from "typeorm";
import type { SystemName } from "../../core/systems.ts";
import { References, Row } from "../database/row.ts";
import { Experiment } from "../experiments/experiment.ts";
import { defineEnum, Field, ObjectType } from "../graphql/decorators.ts";

export const SimulatorFamily = defineEnum("SimulatorFamily", "What kind of model answers.", {
  COMPACT: "A small network that trains on a CPU in minutes. It is not the paper's language model.",
});
export type SimulatorFamily = keyof typeof SimulatorFamily;

@Entity("simulators")
@ObjectType("Anything that answers as a student.")
export class Simulator extends Row {
  @References(() => Experiment)
  experimentId!: string;

  @Column("text")
  @Field(() => String, "`studentsim`, `pooled`, `wrong-student` or `naive`.")
  name!: SystemName;

  @Column("text")
  @Field(() => String, "What it is made of.")
  description!: string;

  @Column("text")
  @Field(() => SimulatorFamily, "What kind of model it is.")
  family!: SimulatorFamily;
}
