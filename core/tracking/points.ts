/** A metric's points, and the bytes that they are stored as. */

export interface Point {
  step: number;
  /** In milliseconds, by the script's clock. */
  timestamp: number;
  value: number;
}

/** Step, timestamp and value, each a little-endian double. Databases hold this, so it can never change. */
export const POINT_BYTES = 24;

export function pack(points: readonly Point[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(points.length * POINT_BYTES));
  points.forEach(({ step, timestamp, value }, index) => {
    view.setFloat64(index * POINT_BYTES, step, true);
    view.setFloat64(index * POINT_BYTES + 8, timestamp, true);
    view.setFloat64(index * POINT_BYTES + 16, value, true);
  });
  return new Uint8Array(view.buffer);
}

export function unpack({ buffer, byteOffset, byteLength }: Uint8Array): Point[] {
  const view = new DataView(buffer, byteOffset, byteLength);
  const points: Point[] = [];
  for (let at = 0; at < byteLength; at += POINT_BYTES) {
    points.push({
      step: view.getFloat64(at, true),
      timestamp: view.getFloat64(at + 8, true),
      value: view.getFloat64(at + 16, true),
    });
  }
  return points;
}

/** By step, then time, then value with NaN last. Zero means that they are the same point. */
export function comparePoints(one: Point, other: Point): number {
  return (
    one.step - other.step ||
    one.timestamp - other.timestamp ||
    one.value - other.value ||
    Number(Number.isNaN(one.value)) - Number(Number.isNaN(other.value))
  );
}

/** In order, and with a point that was sent twice given once. */
export function inOrder(points: readonly Point[]): Point[] {
  return points
    .toSorted(comparePoints)
    .filter((point, index, sorted) => index === 0 || comparePoints(sorted[index - 1], point) !== 0);
}

/** JSON has no NaN or infinity, so these travel as "NaN", "Infinity" and "-Infinity". `Number` reads them back. */
export type JsonDouble = number | string;
export const toJsonDouble = (value: number): JsonDouble => (Number.isFinite(value) ? value : String(value));
