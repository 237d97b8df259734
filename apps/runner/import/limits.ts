/** The largest input that an import takes. Each is well above real use, and is refused as soon as it is passed. */

export const MAX_TEXT_BYTES = 8 * 2 ** 30;
/** A zip file is read from its end, so it is held in memory. */
export const MAX_ZIP_BYTES = 2 ** 30;
/** What one small read of a compressed file may expand to. */
export const MAX_EXPANSION_BYTES = 64 * 2 ** 20;
export const MAX_LINE_CHARACTERS = 2 ** 20;
export const MAX_GAME_PLIES = 2000;
export const MAX_NAME_CHARACTERS = 200;
/** Games are held in memory while students are chosen, at about 1.4 kB each. */
export const MAX_GAMES = 1_000_000;
