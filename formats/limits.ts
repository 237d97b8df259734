/** The largest files that are read. Each limit is well above real use, and is enforced as soon as it is passed. */

export const MAX_TEXT_BYTES = 8 * 2 ** 30;
/** A zip file is read from its end, so it is held in memory. */
export const MAX_ZIP_BYTES = 2 ** 30;
/** Text packs to a fifth or so, and rows that repeat a long prompt to a hundredth. Gzip can reach a thousandth. */
export const MAX_EXPANSION_RATIO = 500;
/** A small file may expand to this, whatever the ratio. */
export const EXPANSION_ALLOWANCE_BYTES = 8 * 2 ** 20;
/** What one small read of a compressed file may expand to. */
export const MAX_EXPANSION_BYTES = 64 * 2 ** 20;
export const MAX_LINE_CHARACTERS = 2 ** 20;
/** A workbook is held in memory. This limits it both as saved and unpacked. */
export const MAX_WORKBOOK_BYTES = 128 * 2 ** 20;
export const MAX_WORKBOOK_HEAP_MEGABYTES = 1024;
