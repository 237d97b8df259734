import { MAX_GAME_PLIES } from "./limits.ts";

/** A comment's opening, a bracket, a comment to the end of the line, a move number, or any other word. */
const TOKEN = /\s*(?:([{();])|\d+\s*[.…]+|(\$?[^\s{();$[]+|\S))/y;
const RESULT = /^(1[-–]0|0[-–]1|1\/2([-–]1\/2)?|½[-–]½|0\.5-0\.5|\*)$/;
/** `--` and `Z0` are null moves: they are passed on, to be refused as illegal. */
const MOVE = /^(?:[A-Za-z].*[\dO]|0-0|--$)/;
const POOR_MOVE_MARK = /^(?:\$[246]|[^!]*\?!?)$/;
const NAMED_BEST_MOVE = /(?:^|[\s.])([A-Za-z0][\w=+#-]{1,7}) was best|[Bb]est move was (?:\d+\.+ ?)?([\w=+#-]{2,8})/;
/** How much of a comment is carried to its next line, for a verdict that the line break splits. */
const COMMENT_TAIL = 40;

/** Collects a game's main line, and the better moves that its comments and variations give. */
export class Movetext {
  readonly moves: string[] = [];
  readonly betterMoves = new Map<number, string>();
  private variationDepth = 0;
  /** The end of a comment that is still open. */
  private openComment: string | undefined;
  /** Whether the last move is marked ?, ?? or ?!, and no variation has answered it yet. */
  private awaitsBetterMove = false;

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
      else if (punctuation === ")") this.variationDepth = Math.max(0, this.variationDepth - 1);
      else if (word === undefined) continue;
      else if (MOVE.test(word)) this.readMove(word);
      else if (this.variationDepth > 0) continue;
      else if (RESULT.test(word)) return text.slice(position);
      else this.awaitsBetterMove ||= POOR_MOVE_MARK.test(word);
    }
    return undefined;
  }

  private readMove(word: string): void {
    if (this.variationDepth === 0) {
      // One move past the limit is enough to have the game refused.
      if (this.moves.length <= MAX_GAME_PLIES) this.moves.push(word);
      this.awaitsBetterMove = POOR_MOVE_MARK.test(word);
    } else if (this.variationDepth === 1 && this.awaitsBetterMove) {
      this.awaitsBetterMove = false;
      if (!this.betterMoves.has(this.moves.length - 1)) this.betterMoves.set(this.moves.length - 1, word);
    }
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
