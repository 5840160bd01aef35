// An array as text: a line for its shape, then its entries in columns aligned on the decimal point.
import { type Block, sizeOf } from "./loops/block";

/** An axis longer than this shows only its ends, unless the whole array is small. */
const LONG_AXIS = 8;
const SHOWN_AT_EACH_END = 3;
const SMALL_ARRAY = 200;
const LINE_WIDTH = 88;
const GAP = "…";

function numberText(x: number): string {
  if (Number.isSafeInteger(x) || !Number.isFinite(x)) return String(x);
  const rounded = Number(x.toPrecision(6));
  return Math.abs(x) < 1e-4 || Math.abs(x) >= 1e6 ? rounded.toExponential() : String(rounded);
}

/** The indices to show, with null for those left out. */
function shown(length: number, whole: boolean): (number | null)[] {
  const first = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
  if (whole || length <= LONG_AXIS) return first(length);
  const ends = first(SHOWN_AT_EACH_END);
  return [...ends, null, ...ends.map((i) => length - SHOWN_AT_EACH_END + i)];
}

function aligned(rows: string[][]): string[] {
  const whole = (cell: string): number => cell.search(/\.|(?<=\d)e|$/);
  const columns = rows[0].map((_, j) => {
    const before = Math.max(...rows.map((row) => whole(row[j])));
    const cells = rows.map((row) => " ".repeat(before - whole(row[j])) + row[j]);
    const width = Math.max(...cells.map((cell) => cell.length));
    return cells.map((cell) => cell.padEnd(width));
  });
  return rows.map((_, i) =>
    columns
      .map((cells) => `  ${cells[i]}`)
      .join("")
      .trimEnd(),
  );
}

export function arrayText({ shape, data, mask }: Block): string {
  const cell = (at: number): string => (mask ? String(data[at] !== 0) : numberText(data[at]));
  if (shape.length === 0) return cell(0);
  const small = data.length <= SMALL_ARRAY;

  function vector(): string[] {
    const cells = shown(data.length, small).map((i) => (i === null ? GAP : cell(i)));
    const [line] = aligned([cells]);
    if (line.length <= LINE_WIDTH) return [line];
    const perLine = Math.floor(LINE_WIDTH / (4 + Math.max(...cells.map((text) => text.length))));
    return aligned(
      Array.from({ length: Math.ceil(cells.length / perLine) }, (_, i) =>
        Array.from({ length: perLine }, (_, j) => cells[i * perLine + j] ?? ""),
      ),
    );
  }

  function matrix(start: number, allColumns: boolean): string[] {
    const [rows, cols] = shape.slice(-2);
    const lines = aligned(
      shown(rows, small && rows <= 25).map((i) =>
        shown(cols, allColumns).map((j) =>
          i === null || j === null ? GAP : cell(start + i * cols + j),
        ),
      ),
    );
    return allColumns && lines.some((line) => line.length > LINE_WIDTH)
      ? matrix(start, false)
      : lines;
  }

  function stack(path: number[], start: number): string[] {
    const axis = path.length;
    if (axis === shape.length - 2) {
      return [...(axis > 0 ? [`at(${path.join(", ")})`] : []), ...matrix(start, small)];
    }
    return shown(shape[axis], small).flatMap((i) =>
      i === null ? [GAP] : stack([...path, i], start + i * sizeOf(shape, axis + 1)),
    );
  }

  const kind = mask ? "Mask" : shape.length === 2 ? "Matrix" : "NDArray";
  const lines = data.length === 0 ? [] : shape.length === 1 ? vector() : stack([], 0);
  return [`${kind} ${shape.join(" × ")}`, ...lines].join("\n");
}

/** NumPy shows only the ends of each axis when an array has more entries than this. */
const MOST_INLINE = 1000;

/** A number with up to 8 decimals, as NumPy shows it in an array. */
function entryText(x: number): string {
  if (Number.isSafeInteger(x) || !Number.isFinite(x)) return String(x);
  if (Math.abs(x) < 1e-4 || Math.abs(x) >= 1e8) return Number(x.toExponential(8)).toExponential();
  return String(Number(x.toFixed(8)));
}

/** The entries in brackets, for use inside a sentence. Each row of a matrix gets a line. */
export function inlineText({ shape, data, mask }: Block, text?: (x: number) => string): string {
  const cell = text ?? (mask ? (x: number) => String(x !== 0) : entryText);
  function part(axis: number, start: number): string {
    if (axis === shape.length) return cell(data[start]);
    const items = shown(shape[axis], data.length <= MOST_INLINE && shape[axis] <= MOST_INLINE).map(
      (i) => (i === null ? GAP : part(axis + 1, start + i * sizeOf(shape, axis + 1))),
    );
    return `[${items.join(axis === shape.length - 1 ? ", " : `,\n${" ".repeat(axis + 1)}`)}]`;
  }
  return part(0, 0);
}
