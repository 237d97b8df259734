import { MAX_GAME_PLIES } from "./limits.ts";

/** A comment's opening, a bracket, a comment to the end of the line, a move number, or any other word. */
const TOKEN = /\s*(?:([{();])|\d+\s*[.…]+|(\$?[^\s{();$[]+|\S))/y;
const RESULT = /^(1[-–]0|0[-–]1|1\/2([-–]1\/2)?|½[-–]½|0\.5-0\.5|\*)$/;
/** Anything meant as a move, even a null move (`--`), so that one we cannot play is refused and not passed over. */
const MOVE = /[a-h]\d|^(?:[A-Za-z].*\d|[O0o]-[O0o]|--$)/;
const POOR_MOVE_MARK = /^(?:\$[246]|[^!]*\?!?)$/;
const NAMED_BEST_MOVE =
  /(?:^|[\s.])([A-Za-z0][\w=+#-]{1,7})\s+was\s+best|[Bb]est\s+move\s+was\s+(?:\d+\.+\s*)?([\w=+#-]{2,8})/;
/** How much of a comment is carried to its next line, for a verdict that the line break splits. */
const COMMENT_TAIL = 40;

/** Collects a game's main line, and the better moves that its comments and variations give. */
export class Movetext {
  readonly moves: string[] = [];
  readonly betterMoves = new Map<number, string>();
  private variationDepth = 0;
  /** The end of a comment that is still open. */
  private openComment: string | undefined;
  /** Whether the main line's last move is marked ?, ?? or ?!. */
  private lastMoveIsPoor = false;
  private movesInVariation = 0;
  /** The first move of the open variation, unless it is marked as poor too. */
  private alternative: string | undefined;

  /** What was opened and never closed, if anything. */
  get unclosed(): "comment" | "variation" | undefined {
    return this.openComment !== undefined ? "comment" : this.variationDepth > 0 ? "variation" : undefined;
  }

  /** Returns what follows the game's result, or undefined if the line does not hold it. */
  read(text: string): string | undefined {
    let position = this.openComment === undefined ? 0 : this.readComment(text, 0);
    while (position < text.length) {
      TOKEN.lastIndex = position;
      const token = TOKEN.exec(text);
      if (!token) break;
      position = TOKEN.lastIndex;
      const [, punctuation, word] = token;
      if (punctuation === ";") break;
      if (punctuation === "{") position = this.readComment(text, position);
      else if (punctuation === "(") this.variationDepth++;
      else if (punctuation === ")") this.closeVariation();
      else if (word === undefined) continue;
      else if (MOVE.test(word)) this.readMove(word);
      else if (this.variationDepth === 0 && RESULT.test(word)) return text.slice(position);
      else this.readMark(word);
    }
    return undefined;
  }

  private readMove(word: string): void {
    if (this.variationDepth === 0) {
      // One move past the limit is enough to have the game refused.
      if (this.moves.length <= MAX_GAME_PLIES) this.moves.push(word);
      this.lastMoveIsPoor = false;
    } else if (this.variationDepth === 1) {
      this.movesInVariation++;
      if (this.movesInVariation === 1) this.alternative = word;
    }
    this.readMark(word);
  }

  private readMark(word: string): void {
    if (!POOR_MOVE_MARK.test(word)) return;
    if (this.variationDepth === 0) this.lastMoveIsPoor = true;
    else if (this.variationDepth === 1 && this.movesInVariation === 1) this.alternative = undefined;
  }

  private closeVariation(): void {
    this.variationDepth = Math.max(0, this.variationDepth - 1);
    if (this.variationDepth > 0) return;
    const ply = this.moves.length - 1;
    if (this.lastMoveIsPoor && this.alternative && !this.betterMoves.has(ply))
      this.betterMoves.set(ply, this.alternative);
    this.alternative = undefined;
    this.movesInVariation = 0;
  }

  /** Returns the position after the comment, or the line's end if it goes on. */
  private readComment(text: string, start: number): number {
    const close = text.indexOf("}", start);
    const comment = (this.openComment ?? "") + text.slice(start, close < 0 ? text.length : close);
    this.openComment = close < 0 ? `${comment.trimEnd().slice(-COMMENT_TAIL)} ` : undefined;
    const named = this.variationDepth === 0 && comment.includes("est") && NAMED_BEST_MOVE.exec(comment);
    if (named) this.betterMoves.set(this.moves.length - 1, named[1] ?? named[2]);
    return close < 0 ? text.length : close + 1;
  }
}
