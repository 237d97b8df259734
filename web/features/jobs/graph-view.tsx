import type { ReactNode } from "react";
import { type Cell, directEdges, layOut } from "./graph-layout.ts";
import classes from "./job-graph.module.css";

interface GraphViewProps<Node> {
  /** Each after those that it depends on. */
  nodes: Node[];
  card: (node: Node) => ReactNode;
}

/** Runs between the cards' centres, in a space where every cell is one unit square. The cards cover its ends. */
function edgePath(from: Cell, to: Cell): string {
  return `M${from.column + 0.5} ${from.row + 0.5}H${to.column}V${to.row + 0.5}h0.5`;
}

/** Cards on a grid, joined from left to right. */
export function GraphView<Node extends { id: string; dependencies: { id: string }[] }>({
  nodes,
  card,
}: GraphViewProps<Node>): ReactNode {
  const cells = layOut(nodes);
  const placed = nodes.flatMap((node) => {
    const cell = cells.get(node.id);
    return cell ? [{ node, cell }] : [];
  });
  const columns = Math.max(...placed.map(({ cell }) => cell.column)) + 1;
  const rows = Math.max(...placed.map(({ cell }) => cell.row)) + 1;
  const edges = directEdges(nodes).flatMap((edge) => {
    const [from, to] = [cells.get(edge.from), cells.get(edge.to)];
    return from && to ? [edgePath(from, to)] : [];
  });
  return (
    <div className={classes.graph}>
      <svg viewBox={`0 0 ${columns} ${rows}`} preserveAspectRatio="none" aria-hidden>
        <path d={edges.join("")} />
      </svg>
      <ol>
        {placed.map(({ node, cell }) => (
          <li key={node.id} style={{ gridColumn: cell.column + 1, gridRow: cell.row + 1 }}>
            {card(node)}
          </li>
        ))}
      </ol>
    </div>
  );
}
