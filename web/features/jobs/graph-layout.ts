interface GraphNode {
  id: string;
  dependencies: { id: string }[];
}

export interface Cell {
  column: number;
  row: number;
}

/**
 * Places each job one column after its last dependency. A job shares its row with its first dependant and the others
 * go below, so that in a tree no edges cross. Jobs must come after those that they depend on.
 */
export function layOut(jobs: GraphNode[]): Map<string, Cell> {
  const columns = new Map<string, number>();
  const dependants = new Map<string | undefined, string[]>();
  const columnOf = (id: string | undefined): number => (id ? columns.get(id) : undefined) ?? -1;
  for (const { id, dependencies } of jobs) {
    const known = dependencies.map((each) => each.id).filter((each) => columns.has(each));
    const parent = known.sort((a, b) => columnOf(a) - columnOf(b)).at(-1);
    columns.set(id, columnOf(parent) + 1);
    dependants.set(parent, [...(dependants.get(parent) ?? []), id]);
  }

  const cells = new Map<string, Cell>();
  let row = 0;
  function place(id: string): void {
    cells.set(id, { column: columnOf(id), row });
    const below = dependants.get(id);
    if (below) below.forEach(place);
    else row++;
  }
  dependants.get(undefined)?.forEach(place);
  return cells;
}

/** Leaves out each dependency that another implies. Its line would run behind other jobs, and seem to start there. */
export function directEdges(jobs: GraphNode[]): { from: string; to: string }[] {
  const ancestors = new Map<string, string[]>();
  return jobs.flatMap(({ id: to, dependencies }) => {
    const parents = dependencies.map(({ id }) => id).filter((id) => ancestors.has(id));
    const implied = new Set(parents.flatMap((id) => ancestors.get(id) ?? []));
    ancestors.set(to, [...parents, ...implied]);
    return parents.filter((id) => !implied.has(id)).map((from) => ({ from, to }));
  });
}
