import { Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { rangeOf, type Scale } from "../../../core/studies/rubric.ts";
import { scoreOn, withScore } from "./answers.ts";
import classes from "./rating.module.css";
import type { Answers } from "./rating-api.ts";
import type { RatingSession } from "./rating-session.ts";
import { Key, useShortcuts } from "./shortcuts.tsx";

interface ScalesProps {
  /** At least one, and none that is answered by marking. */
  scales: Scale[];
  answers: Answers;
  enter: RatingSession["enter"];
}

const valuesOf = (scale: Scale): number[] => scale.anchors.map((_, index) => rangeOf(scale)[0] + index);

/** A digit answers the current scale, and the next becomes current. After the last comes the first. */
export function Scales({ scales, answers, enter }: ScalesProps): ReactNode {
  const firstOpen = scales.findIndex((scale) => scoreOn(answers, scale) === undefined);
  const [current, setCurrent] = useState(Math.max(0, firstOpen));
  const goTo = (index: number): void => setCurrent((index + scales.length) % scales.length);

  const answer = (index: number, value: number) => (): void => {
    enter((now) => withScore(now, scales[index], value));
    goTo(index + 1);
  };
  useShortcuts({
    ...Object.fromEntries(valuesOf(scales[current]).map((value) => [value, answer(current, value)])),
    ArrowUp: () => goTo(current - 1),
    ArrowDown: () => goTo(current + 1),
  });

  return scales.map((scale, index) => (
    <fieldset key={scale.key} className={classes.scale} data-current={index === current || undefined}>
      <Text component="legend" size="sm" c="dimmed" mb={6}>
        <span>
          <b>{scale.name}.</b> {scale.question}
        </span>
        <span className={classes.hint}>
          <Key>{rangeOf(scale).join("–")}</Key>
          {scales.length > 1 && <Key>↑↓</Key>}
        </span>
      </Text>
      <div className={classes.choices}>
        {valuesOf(scale).map((value, place) => (
          <label key={value}>
            <input
              type="radio"
              name={scale.key}
              checked={scoreOn(answers, scale) === value}
              onChange={answer(index, value)}
            />
            <b>{value}</b> <span>{scale.anchors[place]}</span>
          </label>
        ))}
      </div>
    </fieldset>
  ));
}
