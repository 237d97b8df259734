type SettingValue = string | number | boolean | null;
export type Settings = Record<string, SettingValue>;

/** A setting that a sweep varies. */
export interface Axis {
  setting: string;
  values: SettingValue[];
  /** The value that the others are tested against. */
  reference: SettingValue;
}

/** Every combination of values, the last axis varying fastest. With no axis there is one point. */
export function pointsOf(axes: Axis[]): Settings[] {
  return axes.reduce<Settings[]>(
    (points, { setting, values }) => points.flatMap((point) => values.map((value) => ({ ...point, [setting]: value }))),
    [{}],
  );
}

export const referenceOf = (axes: Axis[]): Settings =>
  Object.fromEntries(axes.map(({ setting, reference }) => [setting, reference]));

export const isAt = (point: Settings, settings: object): boolean =>
  Object.entries(point).every(([setting, value]) => (settings as Settings)[setting] === value);

/** As in "guidedShare 0.2, seed 1". */
export const describePoint = (point: Record<string, unknown>): string =>
  Object.entries(point)
    .map(([setting, value]) => `${setting} ${value}`)
    .join(", ");
