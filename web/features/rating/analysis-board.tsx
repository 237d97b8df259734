import { Button, Group, Paper, Stack, Text, TextInput } from "@mantine/core";
import { type KeyboardEvent, memo, type ReactNode, useMemo, useRef } from "react";
import type { Mention } from "../../../core/domains/chess/mentions.ts";
import { Board, MISTAKE_COLOR } from "../../shared/chess/board.tsx";
import { sanOf, sideToMove } from "../../shared/chess/notation.ts";
import { formatEnum } from "../../shared/display/format.ts";
import { seriesColor } from "../../shared/plot/series.tsx";
import classes from "./board.module.css";
import { playLine, readTypedMove } from "./line.ts";
import type { Task } from "./rating-api.ts";
import { Key, leaveOnEscape, useShortcuts } from "./shortcuts.tsx";
import { SquareGrid } from "./square-grid.tsx";
import { useStateFor } from "./use-state-for.ts";

interface AnalysisBoardProps {
  task: Task;
  /** The moves being tried, in UCI. */
  line: string[];
  onLine: (line: string[]) => void;
  mentions: Mention[][];
  /** The mention under the pointer or in focus. */
  stressed: Mention | null;
}

const PROMOTIONS = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

/** The position from the student's side, on which either side's moves can be tried. */
export const AnalysisBoard = memo(function AnalysisBoard(props: AnalysisBoardProps): ReactNode {
  const { task, line, onLine, mentions, stressed } = props;
  const { board, fen, legal, notation } = useMemo(() => playLine(task.fen, line), [task, line]);
  const [promoting, setPromoting] = useStateFor<string | null>(board, null);
  const [typed, setTyped] = useStateFor(board, { text: "", isIllegal: false });
  const input = useRef<HTMLInputElement>(null);
  const orientation = sideToMove(task.fen);
  const play = (move: string): void => onLine([...line, move]);
  const undo = (): void => onLine(line.slice(0, -1));
  const reset = (): void => onLine([]);
  useShortcuts({ m: () => input.current?.focus(), ArrowLeft: undo, r: reset });

  function playTyped(event: KeyboardEvent<HTMLInputElement>): void {
    leaveOnEscape(event);
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
    const move = readTypedMove(board, typed.text);
    if (move) play(move);
    else setTyped({ ...typed, isIllegal: true });
  }

  const isOnTheWay = line.every((move, index) => stressed?.line[index] === move);
  const ahead = (isOnTheWay && stressed?.line.slice(line.length)) || [];
  const arrows = [
    ...(line.length === 0 ? [{ move: task.wrongMove, color: MISTAKE_COLOR }] : []),
    ...ahead.map((move) => ({ move, color: seriesColor(0) })),
  ];
  return (
    <Stack gap="xs">
      <div className={classes.frame}>
        <Board fen={fen} orientation={orientation} lastMove={line.at(-1)} arrows={arrows} />
        <SquareGrid
          key={fen}
          board={board}
          orientation={orientation}
          legal={legal}
          named={line.length === 0 ? mentions.flat().flatMap(({ squares }) => squares) : []}
          stressed={stressed?.squares ?? []}
          onMove={(move) => (legal.includes(move) ? play(move) : setPromoting(move))}
        />
        {promoting && (
          <Paper className={classes.promotion} shadow="md" p="xs" role="group" aria-label="Promote to">
            <Button.Group>
              {Object.entries(PROMOTIONS).map(([letter, name]) => (
                <Button key={letter} variant="default" size="xs" onClick={() => play(promoting + letter)}>
                  {name}
                </Button>
              ))}
            </Button.Group>
          </Paper>
        )}
      </div>
      <Text size="sm" role="status" aria-label="On the board">
        {line.length > 0 ? (
          <>
            Trying <b>{notation}</b>
          </>
        ) : (
          <>
            The student has {formatEnum(orientation)} and played <b>{sanOf(task.fen, task.wrongMove)}</b>, the red
            arrow.
          </>
        )}
      </Text>
      <Group gap="xs" wrap="nowrap" align="flex-start">
        <TextInput
          ref={input}
          type="text"
          size="xs"
          flex={1}
          aria-label="Try a move"
          placeholder="Try a move"
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          rightSection={<Key>M</Key>}
          rightSectionWidth={38}
          value={typed.text}
          error={typed.isIllegal && `That is no legal move for ${formatEnum(sideToMove(fen))}.`}
          onChange={({ currentTarget }) => setTyped({ text: currentTarget.value, isIllegal: false })}
          onKeyDown={playTyped}
        />
        <Button variant="default" size="xs" disabled={line.length === 0} onClick={undo}>
          Undo <Key>←</Key>
        </Button>
        <Button variant="default" size="xs" disabled={line.length === 0} onClick={reset}>
          Reset <Key>R</Key>
        </Button>
      </Group>
    </Stack>
  );
});
