/** Whether a capture that a text tells in words can be made. */
import { EMPTY, KING, ROLE_NAMES } from "../../chess/pieces.ts";
import { NO_SQUARE, SQUARE_NAMES } from "../../chess/squares.ts";
import type { FalseClaim } from "../false-claim.ts";
import type { NamedMove } from "./named-moves.ts";
import { isDenied, type PiecePhrase, wordsAfter, wordsAround, wordsBefore } from "./phrases.ts";
import type { Play, Readings } from "./readings.ts";

const VERB = /\b(?:captur(?:e|es|ing)|tak(?:e|es|ing)|grab(?:s|bing)?) $/i;
/** What may stand between a piece or a move and its verb. After anything else, the capture may be anybody's. */
const LINK = /(?:, which|[.?] (?:It|Can it))? (?:(?:can|could|should|may|does|gets to|wants to|simply|just) ){0,2}$/;
/** "Take your rook to e1" moves it, and "eventually capture the rook" is about no position that is named. */
const NOT_A_CAPTURE = /^ (?:to|back|out|away|off (?:of )?[a-h][1-8]|into)\b/;
const SOME_DAY = /\b(?:eventually|later|soon|then|after|once|before|if)\b/i;

/** The pieces and moves of a text, by where each ends. */
export type Subjects = Map<number, PiecePhrase | NamedMove>;

function playsOf(subject: PiecePhrase | NamedMove | undefined, readings: Readings): Play[] {
  if (!subject) return readings.plays();
  if ("plays" in subject) return subject.plays.length > 0 ? subject.plays : readings.plays();
  // A piece that is not where it is said to be is one false claim, and not two.
  const isPlaced = subject.square !== NO_SQUARE && readings.holds(subject.square, subject.role, subject.colours);
  return isPlaced ? readings.plays().filter(({ from }) => from === subject.square) : readings.plays();
}

export function checkCapture(
  text: string,
  victim: PiecePhrase,
  subjects: Subjects,
  readings: Readings,
): FalseClaim | undefined {
  const [verb] = VERB.exec(wordsBefore(text, victim)) ?? [];
  if (!verb || victim.role === KING || NOT_A_CAPTURE.test(wordsAfter(text, victim))) return undefined;
  const claim = { start: victim.start - verb.length, end: victim.end };
  const [link] = LINK.exec(wordsBefore(text, claim)) ?? [];
  const subject = link && !verb.endsWith("ing ") ? subjects.get(claim.start - link.length) : undefined;

  const captures = playsOf(subject, readings).filter(({ captured }) => captured !== EMPTY);
  const isAt = ({ to, victim: square }: Play): boolean => [NO_SQUARE, to, square].includes(victim.square);
  if (captures.some((play) => play.captured === victim.role && isAt(play))) return undefined;
  if (isDenied(text, claim) || (!subject && SOME_DAY.test(wordsAround(text, claim)))) return undefined;

  const where = victim.square === NO_SQUARE ? "" : ` on ${SQUARE_NAMES[victim.square]}`;
  const explanation = `${subject ? "It cannot" : "Neither side can"} capture a ${ROLE_NAMES[victim.role]}${where}.`;
  return { kind: "wrong_capture", text: text.slice(claim.start, claim.end), explanation };
}
