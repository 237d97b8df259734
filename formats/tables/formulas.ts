/**
 * A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
 * Text that already has apostrophes there gains one too, so that taking one off always restores it.
 */
const LIKE_A_FORMULA = /^['\s]*[=+\-@＝＋－＠]/;

export function escapeFormula(text: string): string {
  return LIKE_A_FORMULA.test(text) ? `'${text}` : text;
}

export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && LIKE_A_FORMULA.test(cell) ? cell.slice(1) : cell;
}
