/** Texts are held in memory while students are chosen. */
export const MAX_ESSAYS = 1_500_000;
export const MAX_CORPUS_CHARACTERS = 2 ** 30;
export const MAX_ESSAY_CHARACTERS = 100_000;
/** One .m2, .txt or .ann file, or one writing in XML. */
export const MAX_FILE_CHARACTERS = 2 ** 23;
export const MAX_LABEL_CHARACTERS = 500;
/** An edit any longer is a rewrite or a comment, which no one could reproduce word for word. */
export const MAX_EDIT_CHARACTERS = 100;
