/** Every query in the web app's source, with variables for the synthetic lab. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  buildSchema,
  type DocumentNode,
  type GraphQLInputObjectType,
  type GraphQLSchema,
  getNamedType,
  isEnumType,
  Kind,
  type OperationDefinitionNode,
  parse,
  print,
  separateOperations,
  typeFromAST,
} from "graphql";
import type { Ids } from "./synthetic-lab.ts";

const SOURCES = ["web/app", "web/features", "web/shared"];
const DOCUMENT = /graphql\(\s*(["`])(\s*(?:query|fragment) .*?)\1/gs;
/** One is an annotator's, and the other for a math dataset. */
const FOR_OTHERS = ["MyDesks", "PoolQuestions"];
const PAGE_SIZE = 25;
/** One is in many names, and the other in none, so that it has to be looked for everywhere. */
const SEARCHES = ["1", "nowhere"];
const RUN_ORDERS = [
  "name",
  "experiment",
  "status",
  "dataset",
  "tags",
  "metrics.fidelity DESC",
  "settings.setting3 DESC",
];
const RUN_CONDITIONS = [
  "metrics.fidelity > 0.5",
  "settings.setting3 IN (1, 2)",
  "metrics.fidelity > 0.9 OR settings.setting3 = 2",
  "status = 'failed'",
  "tags = 'paper'",
];

export interface PageQuery {
  name: string;
  query: string;
  variables: object;
  isList: boolean;
}

function documents(): Record<string, DocumentNode> {
  const texts = SOURCES.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => /\.tsx?$/.test(file))
      .flatMap((file) => [...readFileSync(join(folder, file), "utf8").matchAll(DOCUMENT)].map((match) => match[2])),
  );
  return separateOperations(parse(texts.join("\n")));
}

/** What `$id` and `$ids` mean depends on the first field. */
function knownValues(ids: Ids, field: string): Record<string, unknown> {
  const { experiment, dataset, student, job, study, trackedRun, runs, trackedRuns } = ids;
  return {
    id: { ...ids, lineage: dataset, commands: experiment }[field],
    ids: /tracked/i.test(field) ? trackedRuns : runs,
    ...{ experiment, experimentId: experiment, datasetId: dataset, student, studentId: student },
    ...{ chess: experiment, l2: "", math: "" },
    ...{ tracingId: ids.tracing, jobId: job, studyId: study, runId: trackedRun },
    ...{ metrics: ["loss"], domain: "CHESS", family: "COMPACT", text: "nowhere", first: PAGE_SIZE },
    person: { studentId: student },
  };
}

/** A list is also asked for in each of its orders, searched, and filtered by status. */
function variantsOf(schema: GraphQLSchema, { variableDefinitions = [] }: OperationDefinitionNode): [string, object][] {
  const inputOf = (name: string): ReturnType<GraphQLInputObjectType["getFields"]> => {
    const definition = variableDefinitions.find(({ variable }) => variable.name.value === name);
    return definition ? (typeFromAST(schema, definition.type) as GraphQLInputObjectType).getFields() : {};
  };
  const { search, where, status } = inputOf("filter");
  const sorts = getNamedType(inputOf("sort").by?.type);
  const orders = isEnumType(sorts) ? sorts.getValues().filter(({ name }) => name !== "CREATED_AT") : [];
  const each = <Item>(items: Item[], make: (item: Item) => [string, object]): [string, object][] => items.map(make);
  const hasFailed = status && getNamedType(status.type).name !== "AssignmentStatus";
  return [
    ...each(orders, ({ name }) => [`by ${name}`, { sort: { by: name, direction: "DESC" } }]),
    ...each(search ? SEARCHES : [], (text) => [`with "${text}"`, { filter: { search: text } }]),
    ...each(hasFailed ? ["FAILED"] : [], (failed) => ["failed", { filter: { status: [failed] } }]),
    ...each(where ? RUN_ORDERS : [], (orderBy) => [`by ${orderBy}`, { orderBy }]),
    ...each(where ? RUN_CONDITIONS : [], (text) => [`where ${text}`, { filter: { where: text } }]),
  ];
}

/** `leftOut` names those that need something that the synthetic lab has none of. */
export function pageQueries(ids: Ids): { queries: PageQuery[]; leftOut: string[] } {
  const schema = buildSchema(readFileSync("schema.graphql", "utf8"));
  const leftOut: string[] = [];
  const queries = Object.entries(documents()).flatMap(([name, document]): PageQuery[] => {
    const operation = document.definitions.find(
      ({ kind }) => kind === Kind.OPERATION_DEFINITION,
    ) as OperationDefinitionNode;
    const [first] = operation.selectionSet.selections;
    const known = knownValues(ids, first.kind === Kind.FIELD ? first.name.value : "");
    const wanted = (operation.variableDefinitions ?? []).filter(
      ({ type, variable }) => type.kind === Kind.NON_NULL_TYPE || variable.name.value === "first",
    );
    const variables = Object.fromEntries(
      wanted.map(({ variable }) => [variable.name.value, known[variable.name.value]]),
    );
    if (Object.values(variables).includes(undefined) || FOR_OTHERS.includes(name)) {
      leftOut.push(name);
      return [];
    }
    // A student's page is the only one that lists results.
    const scope = name === "StudentResults" ? { studentId: ids.student } : {};
    const plain = {
      name,
      query: print(document),
      variables: { ...variables, filter: scope },
      isList: "first" in variables,
    };
    const variants = variantsOf(schema, operation).map(([variant, more]) => ({
      ...plain,
      name: `${name} ${variant}`,
      variables: { ...variables, ...more, filter: { ...scope, ...Object(more).filter } },
    }));
    return [plain, ...variants];
  });
  return { queries, leftOut };
}
