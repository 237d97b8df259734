import { eraseHandler } from "./erase-handler.ts";
import { Erasure, ErasureStep, Withdrawal } from "./erasure.ts";
import { DatasetErasureResolver, ErasureResolver, HoldingResolver } from "./erasure-resolver.ts";
import { Roster, RosterKey } from "./roster.ts";

export const ERASURE_ENTITIES = [Erasure, ErasureStep, Roster, RosterKey, Withdrawal];
export const ERASURE_RESOLVERS = [DatasetErasureResolver, ErasureResolver, HoldingResolver] as const;
export const ERASURE_HANDLERS = { ERASE: eraseHandler };
export { erasureRoutes } from "./export-routes.ts";
