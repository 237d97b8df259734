import { registerEnumType } from "type-graphql";
import type { Domain } from "../../core/records.ts";

export const DomainEnum = { CHESS: "chess", L2: "l2", MATH: "math" } satisfies Record<Uppercase<Domain>, Domain>;

registerEnumType(DomainEnum, {
  name: "Domain",
  description: "How a record is read, prompted, parsed and scored.",
  valuesConfig: {
    CHESS: { description: "Moves in chess games." },
    L2: { description: "Essays in a second language." },
    MATH: { description: "Answers to mathematics questions." },
  },
});
