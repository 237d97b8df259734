import { Column, Entity, Unique } from "typeorm";
import type { RewritePlan } from "../../core/endpoints/rewriting.ts";
import { References, Row } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";

/** What the import of a "rewritten" dataset works from. */
@Entity("guidance_rewrites")
@Unique(["datasetId"])
export class GuidanceRewrite extends Row {
  @References(() => Dataset)
  datasetId!: string;

  @References(() => Dataset, { nullable: true, onDelete: "SET NULL" })
  originalId!: string | null;

  @Column("jsonb")
  plan!: RewritePlan;
}
