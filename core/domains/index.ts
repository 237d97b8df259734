import type { Domain } from "../records.ts";
import { chessRules } from "./chess/rules.ts";
import type { DomainRules } from "./domain.ts";
import { l2Rules } from "./l2/rules.ts";
import { mathRules } from "./math/rules.ts";

export const DOMAIN_RULES: Record<Domain, DomainRules<unknown>> = { chess: chessRules, l2: l2Rules, math: mathRules };
