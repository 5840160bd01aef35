// From a table's text to its rows of cells, whatever separates them.
import type Papa from "papaparse";
import { maxBy } from "../../../array/vector";
import { lazyPackage } from "../../../core/lazy";
import { PlacedError } from "../../file";
import { isBlank, SAMPLE_ROWS } from "../rules/layout";
import type { Row, Rows } from "../source";
import { singleSpaced } from "../../text/text";

export const papa = lazyPackage<typeof Papa>("papaparse");

/** In order of preference: where commas and semicolons fit equally, the commas are decimal. */
export const DELIMITERS = ["\t", ";", ",", "|"];

/** The parsers take one character, so any unusual delimiter is replaced by this one. */
export const STAND_IN = "\x1f";

/** Files with such a delimiter have no quoting, so a quote in a cell is part of its text. */
function withStandIn(text: string, delimiter: string): string {
  const replaced = text.replaceAll(delimiter, STAND_IN);
  const quoted = (cell: string): string =>
    /^"[^"]*"$/.test(cell) ? cell : `"${cell.replaceAll('"', '""')}"`;
  return replaced.replace(new RegExp(`(?<=^|${STAND_IN})"[^${STAND_IN}\n]*`, "gm"), quoted);
}

/** An unusual delimiter that gives every line the same number of cells, and more than `least`. */
function unusualDelimiter(start: string, least: number): string | undefined {
  const lines = start.split("\n", SAMPLE_ROWS).filter((line) => line.trim() && line[0] !== "#");
  // A colon is also a part of times and of web addresses.
  const singles = least > 1 ? [] : /\d:\d\d\b|:\/\//.test(lines[0]) ? ["~", "^"] : ["~", "^", ":"];
  return ["::", ...singles].find((delimiter) => {
    const widths = new Set(lines.map((line) => line.split(delimiter).length));
    return widths.size === 1 && [...widths][0] > least;
  });
}

/** The parsers honour a quote only at the very start of a cell, and people type `a, "b, c"`. */
function tidy(text: string, delimiter: string): string {
  if (delimiter === " ") return singleSpaced(text).replace(/^#( .*)?$/gm, "");
  if (!text.includes('"') || !/ "|" /.test(text)) return text;
  const quotedCell = `(?<=^|[${delimiter}]) *("[^"]*(?:""[^"]*)*") *(?=[${delimiter}]|$)`;
  return text.replace(new RegExp(quotedCell, "gm"), "$1");
}

/** The number of cells that this delimiter gives most rows, and how many rows have it and do not. */
function fit(start: string, delimiter: string): { width: number; rows: number; others: number } {
  const settings = { delimiter, newline: "\n", comments: "#", preview: SAMPLE_ROWS } as const;
  const { data } = papa().parse<string[]>(tidy(start, delimiter), settings);
  const rows = data.filter((cells) => !isBlank(cells));
  const groups = Map.groupBy(rows, ({ length }) => length);
  const count = (width: number): number => (width > 1 ? groups.get(width)!.length : 0);
  const width = maxBy([1, ...groups.keys()], count);
  return { width, rows: count(width), others: rows.length - count(width) };
}

function guessDelimiter(text: string): string {
  const start = text.slice(0, text.indexOf("\n", 2 ** 16) + 1 || undefined);
  const fits = DELIMITERS.map((delimiter) => ({ delimiter, ...fit(start, delimiter) }));
  const best = maxBy(fits, ({ rows }) => rows);
  const fitsAll = best.rows > 0 && best.others === 0;
  const unusual = unusualDelimiter(start, fitsAll ? best.width : 1);
  if (unusual && (unusual === "::" || best.rows === 0)) return unusual;
  if (fitsAll) return best.delimiter;
  const spaces = fit(start, " ");
  const hasNumbers = /(^|\s)[-+.]?\d/.test(start);
  if (hasNumbers && spaces.others === 0 && spaces.width > Math.max(2, best.width)) return " ";
  if (best.rows > 0) return best.delimiter;
  // "1 200" is two cells or one number, and "Ann Lee" two cells or one name.
  if (!/^\s*\S+ +\S/.test(start) || spaces.rows < spaces.others || !hasNumbers) return ",";
  throw new Error(
    'spaces may separate its columns. Pass { delimiter: " " } if they do, and { delimiter: "," } if not.',
  );
}

/** The text as the parsers need it, and its delimiter. Excel may name that on the first line. */
export function delimit(text: string, chosen?: string): { text: string; delimiter: string } {
  const [announcement = "", announced] = /^"?sep=([\t;,|])"?(?=\n)/.exec(text) ?? [];
  const delimiter = chosen ?? announced ?? guessDelimiter(text);
  if (![...DELIMITERS, " "].includes(delimiter))
    return { text: withStandIn(text, delimiter), delimiter: STAND_IN };
  return { text: tidy(text.slice(announcement.length), delimiter), delimiter };
}

/** `start` is where a row begins in the text. */
export function rowsOf(text: string, delimiter: string): Rows<Row & { start: number }> {
  return (visit) => {
    let [line, start] = [1, 0];
    papa().parse<string[]>(text, {
      delimiter,
      newline: "\n",
      // The fast mode splits the whole text before it gives the first row.
      fastMode: false,
      step({ data: cells, errors, meta: { cursor } }, parser) {
        if (errors.length > 0)
          throw new PlacedError(`line ${line}`, "a quoted cell does not end at a quote.");
        if (visit({ line, cells, start }) === false) return parser.abort();
        for (; start < cursor; line++) start = text.indexOf("\n", start) + 1 || cursor;
      },
    });
  };
}
