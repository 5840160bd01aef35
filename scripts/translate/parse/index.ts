// A cell's or a module's text as statements.
import { MARKER, withGaps } from "./gaps";
import { Source, Unreadable } from "./source";
import { Statements } from "./statements";
import type { Expr, Stmt } from "./tree";

const HARMLESS_MAGIC =
  /^(%(matplotlib|load_ext|reload_ext|autoreload|config|precision)\b.*|%%time\s*)$/gm;
const ASSIGNED = /^(?:(?:def|class) +(\w+)|(\w+(?:, *\w+)*) *=(?!=))/gm;

const NOT_PYTHON =
  /(?<=^[ \t]{0,80}(?:\w{1,80} ?= ?)?)(?:[%!?]\w.*|[\w.]+\?+$|print[ \t]+[^\s(].*)/gm;

function lower(text: string, hidden?: RegExp): Stmt[] {
  try {
    const source = new Source(text, hidden);
    return new Statements(source).block(source.tree.topNode);
  } catch (error) {
    // The statements around a command of IPython's, or a print of Python 2's, can still be read.
    if (hidden || !(error instanceof Unreadable) || text.search(NOT_PYTHON) < 0) throw error;
    return lower(text, NOT_PYTHON);
  }
}

/** All of a cell or module as one declined statement. */
export function leftAsItIs(text: string, reason: string): Stmt[] {
  const binds = [...text.matchAll(ASSIGNED)].flatMap(
    ([, defined, names]) => defined ?? names.split(/, */),
  );
  const names = [...new Set(binds)].filter((name) => !/^\d/.test(name)).slice(0, 100);
  return [{ type: "declined", reason, binds: names, text: text.trim(), line: 1 }];
}

/** Code that does not parse becomes one declined statement. */
export function parse(written: string): Stmt[] {
  const text = written
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(HARMLESS_MAGIC, "")
    .replace(/^#(!\/.*| -\*- coding.*)/gm, "")
    .replace(/^%time +/gm, "");
  // A starter may leave out the value in `x = # YOUR CODE HERE`.
  const completed = text.replace(
    /^([ \t]*[\w.,[\] ]{1,80}=)[ \t]*(#.*)$/gm,
    (line, start, comment) => (MARKER.test(comment) ? `${start} ... ${comment}` : line),
  );
  try {
    return withGaps(lower(completed));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return leftAsItIs(text, error.message);
  }
}

export function parseExpression(text: string): Expr | undefined {
  try {
    const [statement, ...others] = lower(text.trim());
    return statement?.type === "expression" && others.length === 0 ? statement.value : undefined;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
}

/** The examples of a doctest session, as one block. Text without any gives no statement. */
export function parseDoctest(text: string): Stmt[] {
  const EXAMPLE = /^[ \t]*>>>(.*(?:\n[ \t]*\.\.\.(?: .*)?$)*)((?:\n(?![ \t]*>>>)[ \t]*\S.*)*)/gm;
  const body = [...text.matchAll(EXAMPLE)].flatMap(([, code, output]) => {
    const statements = parse(code.replace(/^ /, "").replace(/\n[ \t]*\.\.\. ?/g, "\n"));
    const expected = output.trim().replace(/\n\s+/g, "\n");
    const last = statements.findLast(({ type }) => type !== "comment");
    if (!last || !expected) return statements;
    const place = { text: `${last.text}\n${expected}`, line: last.line };
    const example: Stmt =
      last.type === "expression"
        ? { type: "example", value: last.value, expected, ...place }
        : {
            type: "declined",
            reason: "this doctest's output cannot be checked",
            binds: [],
            ...place,
          };
    return statements.map((statement) => (statement === last ? example : statement));
  });
  return body.length > 0 ? [{ type: "block", body, text, line: 1 }] : [];
}
