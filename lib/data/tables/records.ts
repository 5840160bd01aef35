// From a text file's bytes to its rows of cells, whatever separates them.
import type Papa from "papaparse";
import { lazyPackage } from "../../core/lazy";
import { maxBy } from "../../array/vector";
import { PlacedError } from "../file";

const papa = lazyPackage<typeof Papa>("papaparse");
const encoding = lazyPackage<typeof import("@exodus/bytes/encoding-lite.js")>(
  "@exodus/bytes/encoding-lite.js",
);

/** In order of preference: where commas and semicolons fit equally, the commas are decimal. */
export const DELIMITERS = ["\t", ";", ",", "|"];
export const SAMPLE_ROWS = 200;

/** In hexadecimal: zip and .xlsx, .xls, gzip. */
const ARCHIVE_STARTS = /^(504b0304|d0cf11e0|1f8b)/;

export interface Row {
  line: number;
  cells: string[];
}

export function isBlank(cells: string[]): boolean {
  return cells.every((cell) => cell.trim() === "");
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

function toText(bytes: Buffer): string {
  if (ARCHIVE_STARTS.test(bytes.toString("hex", 0, 4))) {
    throw new Error("this is a workbook or an archive, not text. Unpack it, or save it as CSV.");
  }
  const text = encoding().legacyHookDecode(bytes, "utf-8").replace(/\r\n?/g, "\n").normalize();
  const damage = text.search(/[\0\uFFFD]/);
  if (damage < 0) return text;
  throw new PlacedError(
    `line ${lineAt(text, damage)}`,
    'the text is not UTF-8. Save it as "CSV UTF-8".',
  );
}

/** The parser honours a quote only at the very start of a cell, and people type `a, "b, c"`. */
function tightenQuotes(text: string, delimiter: string): string {
  if (!text.includes(' "') && !text.includes('" ')) return text;
  const quotedCell = `(?<=^|[${delimiter}]) *("[^"]*(?:""[^"]*)*") *(?=[${delimiter}]|$)`;
  return text.replace(new RegExp(quotedCell, "gm"), "$1");
}

/** The most rows that this delimiter splits into one and the same number of cells. */
function agreement(start: string, delimiter: string): number {
  const settings = { delimiter, newline: "\n", preview: SAMPLE_ROWS } as const;
  const rowsOfWidth = new Map<number, number>();
  for (const { length } of papa().parse<string[]>(tightenQuotes(start, delimiter), settings).data) {
    if (length > 1) rowsOfWidth.set(length, (rowsOfWidth.get(length) ?? 0) + 1);
  }
  return Math.max(0, ...rowsOfWidth.values());
}

function guessDelimiter(text: string): string {
  const start = text.slice(0, 2 ** 20);
  const best = maxBy(DELIMITERS, (delimiter) => agreement(start, delimiter));
  if (agreement(start, best) > 0) return best;
  // "1 200" is two cells or one number, and "Ann Lee" two cells or one name.
  const lines = start
    .split("\n", SAMPLE_ROWS)
    .filter((line) => line.trim())
    .slice(-2);
  const [header] = start.trim().split("\n", 1);
  if (
    ![header, ...lines].every((line) => /\S +\S/.test(line)) ||
    !lines.every((line) => /\d/.test(line))
  )
    return ",";
  throw new Error(
    'spaces may separate its columns. Pass { delimiter: " " } if they do, and { delimiter: "," } if not.',
  );
}

export function readRows(bytes: Buffer, chosen?: string): { rows: Row[]; delimiter: string } {
  // Excel may name the delimiter on the first line.
  const decoded = toText(bytes);
  const [announcement = "", announced] = /^"?sep=([\t;,|])"?(?=\n)/.exec(decoded) ?? [];
  const delimiter = chosen ?? announced ?? guessDelimiter(decoded);
  const body = decoded.slice(announcement.length);
  const text =
    delimiter === " " ? body.replace(/^ +| +$| +(?= )/gm, "") : tightenQuotes(body, delimiter);
  const { data, errors } = papa().parse<string[]>(text, { delimiter, newline: "\n" });
  if (errors.length > 0) {
    const place = `line ${lineAt(text, errors[0].index ?? 0)}`;
    throw new PlacedError(place, "a quoted cell does not end at a quote.");
  }
  const hasQuotes = text.includes('"');
  let line = 1;
  const rows = data.map((cells) => {
    const row = { line: line++, cells };
    if (hasQuotes)
      for (const cell of cells) if (cell.includes("\n")) line += cell.split("\n").length - 1;
    return row;
  });
  return { rows, delimiter };
}
