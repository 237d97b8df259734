/** The largest input that an import takes. Each is well above real use, and is refused as soon as it is passed. */

export const MAX_GAME_PLIES = 2000;
export const MAX_NAME_CHARACTERS = 200;
/** Games are held in memory while students are chosen, at about 1.4 kB each. */
export const MAX_GAMES = 1_000_000;
