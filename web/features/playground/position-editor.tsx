import { Button, Group, Stack, Text, Textarea } from "@mantine/core";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { START_FEN } from "../../../core/chess/fen.ts";
import { readSetUp, type SetUp } from "../../../core/chess/set-up.ts";
import { InputError } from "../../../core/input-error.ts";
import { Board } from "../../shared/chess/board.tsx";
import { sideToMove } from "../../shared/chess/notation.ts";
import { formatEnum } from "../../shared/display/format.ts";
import { updateUrl, useAddress } from "../../shared/url-state.ts";
import classes from "../rating/board.module.css";
import { playLine } from "../rating/line.ts";
import { SquareGrid } from "../rating/square-grid.tsx";
import { NO_PROBLEM } from "./playground.ts";

interface PositionEditorProps {
  /** The position that the server has answered on last. */
  answered: { fen: string; lastMoves: string[] } | undefined;
  arrows: { move: string; color: string }[];
}

const STARTS_AS_FEN = /^\s*(\w+\/){7}/;
const STARTS_AS_GAME = /^\s*(\[|1\s*\.(?!\.))/;

function attempt(read: () => SetUp): SetUp | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function setUpIn(text: string, { fen, moves }: SetUp): SetUp {
  if (STARTS_AS_FEN.test(text)) return readSetUp("", text);
  return STARTS_AS_GAME.test(text) ? readSetUp(text) : readSetUp([...moves, text].join(" "), fen);
}

function show({ fen, moves }: SetUp): void {
  updateUrl({ ...NO_PROBLEM, fen: fen === START_FEN ? null : fen, moves: moves.join(" ") });
}

export function PositionEditor({ answered, arrows }: PositionEditorProps): ReactNode {
  const address = useAddress();
  const [typed, setTyped] = useState({ text: "", problem: "" });
  const [turned, setTurned] = useState(false);
  const record = address.has("record") ? answered : undefined;
  const given = attempt(() => readSetUp(address.get("moves") ?? "", record?.fen ?? address.get("fen") ?? undefined));
  // The server says what is wrong with an address.
  const setUp = given instanceof InputError ? readSetUp("") : given;
  const { board, fen, legal, notation } = playLine(setUp.fen, setUp.moves);
  const orientation = (sideToMove(setUp.fen) === "white") !== turned ? "white" : "black";
  const withMoves = (moves: string[]): void => show({ ...setUp, moves });

  function enter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    const entered = attempt(() => setUpIn(typed.text, setUp));
    if (entered instanceof InputError) setTyped({ ...typed, problem: entered.message });
    else {
      show(entered);
      setTyped({ text: "", problem: "" });
    }
  }

  return (
    <Stack gap="xs">
      <div className={classes.frame}>
        <Board
          fen={fen}
          orientation={orientation}
          lastMove={(record?.lastMoves ?? setUp.moves).at(-1)}
          arrows={answered?.fen === fen ? arrows : []}
        />
        <SquareGrid
          key={fen}
          board={board}
          orientation={orientation}
          legal={legal}
          named={[]}
          stressed={[]}
          onMove={(move) => withMoves([...setUp.moves, legal.includes(move) ? move : `${move}q`])}
        />
      </div>
      <Text size="sm" role="status" aria-label="On the board">
        {notation} <b>{formatEnum(sideToMove(fen))} to play.</b>
      </Text>
      <Textarea
        size="xs"
        autosize
        maxRows={5}
        aria-label="Moves, FEN or PGN"
        placeholder="Type moves, or paste FEN or PGN, and press Enter"
        spellCheck={false}
        value={typed.text}
        error={typed.problem}
        onChange={({ currentTarget }) => setTyped({ text: currentTarget.value, problem: "" })}
        onKeyDown={enter}
      />
      <Group gap="xs">
        <Button
          variant="default"
          size="xs"
          disabled={setUp.moves.length === 0}
          onClick={() => withMoves(setUp.moves.slice(0, -1))}
        >
          Undo
        </Button>
        <Button variant="default" size="xs" onClick={() => updateUrl(NO_PROBLEM)}>
          Reset
        </Button>
        <Button variant="default" size="xs" onClick={() => setTurned(!turned)}>
          Flip
        </Button>
      </Group>
    </Stack>
  );
}
