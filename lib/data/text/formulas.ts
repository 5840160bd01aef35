// A spreadsheet runs a cell of a CSV file that looks like a formula. The writer puts an apostrophe
// before such text, and the reader takes it away again.

/** Labels such as "-", "+1", "+/-" and "@name" hold no operation, and are left as they are. */
function isFormula(text: string): boolean {
  const [, sign, rest = ""] = /^'*\s*([-=+@])([^]*)$/.exec(text) ?? [];
  if (!/[\p{L}\d]/u.test(rest)) return false;
  return sign === "=" || (/[(!|+*/^&=]|\d-\d/.test(rest) && Number.isNaN(Number(rest)));
}

export function withGuard(text: string): string {
  return isFormula(text) ? `'${text}` : text;
}

export function withoutGuard(text: string): string {
  return text[0] === "'" && isFormula(text) ? text.slice(1) : text;
}
