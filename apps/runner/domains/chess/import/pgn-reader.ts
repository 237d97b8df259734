import { quote } from "../../../../../core/input-error.ts";
import { parsePgnTime } from "./pgn-dates.ts";
import { Movetext } from "./pgn-movetext.ts";
import {
  type GameReader,
  nonStandard,
  type Skip,
  secondsFor,
  type WrittenGame,
  type WrittenPlayer,
} from "./written-game.ts";

/** Some programs leave quotes inside a value unescaped, so the value ends at the first quote before a bracket. */
const TAG = /^\s*\[\s*(\w+)\s*["“](.*?)["”]\s*\]/;
const FIRST_MOVE = /^\s*1\s*\.\s*(?:[a-h][34]|N[acfh]3)\b/;
const TAGS_READ = new Set([
  ...["event", "variant", "fen", "utcdate", "utctime", "date", "eventdate", "time", "starttime", "endtime"],
  "timecontrol",
  ...["white", "black"].flatMap((side) => [side, `${side}elo`, `${side}title`, `${side}type`]),
]);

interface OpenGame {
  line: number;
  /** By lower-case name. */
  tags: Map<string, string>;
  movetext?: Movetext;
}

/** A game starts at a tag or a first move, and ends at its result or the next game's tags. Text between is ignored. */
export class PgnReader implements GameReader {
  private game: OpenGame | undefined;

  constructor(private readonly onGame: (game: WrittenGame) => void) {}

  readLine(text: string, line: number): void {
    if (text.startsWith("%")) return;
    for (let rest: string | undefined = text; rest; ) {
      const tag: RegExpExecArray | null = TAG.exec(rest);
      if (tag) this.readTag(tag[1].toLowerCase(), tag[2], line);
      rest = tag ? rest.slice(tag[0].length) : this.readMovetext(rest, line);
    }
  }

  end(): void {
    if (this.game) this.onGame(finish(this.game));
    this.game = undefined;
  }

  private readTag(name: string, value: string, line: number): void {
    // Stray words among the tags do not end a game.
    const movetext = this.game?.movetext;
    if (movetext?.moves.length || movetext?.unclosed || this.game?.tags.has(name)) this.end();
    this.game ??= { line, tags: new Map() };
    if (TAGS_READ.has(name)) this.game.tags.set(name, value.replace(/\\(["\\])/g, "$1").trim());
  }

  /** Returns what is left of the line once a game has ended in it. */
  private readMovetext(text: string, line: number): string | undefined {
    if (!this.game && FIRST_MOVE.test(text)) this.game = { line, tags: new Map() };
    const isBlankOrBrokenTag = !this.game?.movetext && /^\s*(\[|;|$)/.test(text);
    if (!this.game || isBlankOrBrokenTag) return undefined;
    this.game.movetext ??= new Movetext();
    const rest = this.game.movetext.read(text);
    if (rest !== undefined) this.end();
    return rest;
  }
}

function finish({ line, tags, movetext = new Movetext() }: OpenGame): WrittenGame {
  const firstKnown = (...names: string[]): string =>
    names.map((name) => tags.get(name)).find((value) => value && !value.startsWith("?")) ?? "";
  const date = firstKnown("utcdate", "date", "eventdate");
  const time = parsePgnTime(date, firstKnown("utctime", "time", "starttime", "endtime"));
  const control = /^(?:\d+\/)?(\d{1,7})(?:\+(\d{1,4}))?(?::|$)/.exec(firstKnown("timecontrol"));
  return {
    line,
    seconds: control ? secondsFor(Number(control[1]), Number(control[2] ?? 0)) : undefined,
    players: [playerOf(tags, "white"), playerOf(tags, "black")],
    time,
    moves: movetext.moves,
    betterMoves: movetext.betterMoves,
    skip: nonStandard(tags.get("variant"), tags.get("fen")) ?? unreadable(movetext, date, time),
  };
}

function unreadable({ unclosed }: Movetext, date: string, time: number): Skip | undefined {
  if (unclosed) return { reason: "unreadable", cause: `a ${unclosed} is never closed` };
  if (!Number.isNaN(time)) return undefined;
  return { reason: "unreadable", cause: `the date ${quote(date)} is unclear; write it as YYYY.MM.DD` };
}

function playerOf(tags: Map<string, string>, side: string): WrittenPlayer {
  // A spreadsheet may have added a thousands separator or a decimal zero, and Lichess marks provisional ratings with ?.
  const rating = /^(\d?)[,. ]?(\d{3})(?:[.,]0+|\?)?$/.exec(tags.get(`${side}elo`) ?? "");
  return {
    name: tags.get(side) ?? "",
    rating: (rating && Number(rating[1] + rating[2])) || null,
    isProgram: tags.get(`${side}title`) === "BOT" || tags.get(`${side}type`) === "program",
  };
}
