import { Text } from "@mantine/core";
import { Fragment, type ReactNode, useId } from "react";
import type { Mention } from "../../../core/domains/chess/mentions.ts";
import type { Scale } from "../../../core/studies/rubric.ts";
import { scoreOn, withMarkToggled, withNoneToggled } from "./answers.ts";
import classes from "./rating.module.css";
import type { Answers } from "./rating-api.ts";
import type { RatingSession } from "./rating-session.ts";
import { Key, useShortcuts } from "./shortcuts.tsx";

interface MentionHandlers {
  onStress: (mention: Mention | null) => void;
  onLine: (line: string[]) => void;
}

interface GuidanceProps extends MentionHandlers {
  sentences: string[];
  mentions: Mention[][];
  /** Without such a scale, sentences are only read. */
  marking: Scale | undefined;
  answers: Answers;
  enter: RatingSession["enter"];
}

/** Later sentences are reached with Tab. */
const SENTENCE_KEYS = [..."abcdefghijkl"];

/** Its plain words label the checkbox, so a click on them marks the sentence. A click on a move plays it. */
function Sentence(props: MentionHandlers & { text: string; mentions: Mention[]; checkbox: string }): ReactNode {
  const { text, mentions, checkbox, onStress, onLine } = props;
  return (
    <span className={classes.words} id={`${checkbox}-text`}>
      {mentions.map((mention, index) => (
        <Fragment key={mention.start}>
          <label htmlFor={checkbox}>{text.slice(mentions[index - 1]?.end ?? 0, mention.start)}</label>
          <button
            type="button"
            className={classes.mention}
            onPointerEnter={() => onStress(mention)}
            onPointerLeave={({ pointerType }) => pointerType !== "touch" && onStress(null)}
            onFocus={() => onStress(mention)}
            onBlur={() => onStress(null)}
            // With the focus, it would take the Enter that is meant to submit.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => mention.line.length > 0 && onLine(mention.line)}
          >
            {text.slice(mention.start, mention.end)}
          </button>
        </Fragment>
      ))}
      <label htmlFor={checkbox}>{text.slice(mentions.at(-1)?.end ?? 0).trimEnd()}</label>
    </span>
  );
}

export function Guidance({ sentences, mentions, marking, answers, enter, ...handlers }: GuidanceProps): ReactNode {
  const id = useId();
  const toggle = (index: number) => (): void => marking && enter((now) => withMarkToggled(now, marking, index));
  const toggleNone = (): void => marking && enter((now) => withNoneToggled(now, marking));
  const keys = SENTENCE_KEYS.slice(0, sentences.length);
  useShortcuts({ ...Object.fromEntries(keys.map((key, index) => [key, toggle(index)])), n: toggleNone });
  return (
    <div>
      {marking && (
        <Text size="sm" c="dimmed" mb={6}>
          <b>{marking.name}.</b> {marking.question} Mark each one.
        </Text>
      )}
      {sentences.map((text, index) => {
        const checkbox = `${id}-${index}`;
        return (
          <div key={checkbox} className={classes.sentence}>
            {marking && (
              <input
                id={checkbox}
                type="checkbox"
                aria-label={`Sentence ${index + 1} is misleading`}
                aria-describedby={`${checkbox}-text`}
                checked={answers.misleadingSentences.includes(index)}
                onChange={toggle(index)}
              />
            )}
            <Sentence text={text} mentions={mentions[index]} checkbox={checkbox} {...handlers} />
            {marking && keys[index] && <Key>{keys[index].toUpperCase()}</Key>}
          </div>
        );
      })}
      {marking && (
        <label className={classes.none}>
          <input type="checkbox" checked={scoreOn(answers, marking) === 1} onChange={toggleNone} />
          <span className={classes.words}>{marking.anchors[1]}</span>
          <Key>N</Key>
        </label>
      )}
    </div>
  );
}
