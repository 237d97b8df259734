import { ReportResolver } from "./report-resolver.ts";

export const REPORT_ENTITIES = [];
export const REPORT_RESOLVERS = [ReportResolver] as const;
export { reportRoutes } from "./report-routes.ts";
