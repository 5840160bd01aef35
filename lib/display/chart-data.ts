// The data of a one-call chart. It is copied into fields of fixed names, because vega-lite would
// read a dot or a bracket in a column's name as a path.
import { formatNumber } from "./format";
import { columnOf, isAbsent, type Rows, toGrid } from "./rows";

const MAX_MARKS = 200_000;

export interface Mark {
  x: number | string;
  y: number;
  series: string;
}

export interface Columns {
  x: string;
  y: string | string[];
  series?: string;
}

/** One mark for each row and each y column, and the number that a missing value rules out. */
export function toMarks(
  caller: string,
  rows: Rows,
  { x, y, series }: Columns,
): { marks: Mark[]; absent: number } {
  const grid = toGrid(caller, rows);
  const yNames = [y].flat();
  const count = grid.cells.length * yNames.length;
  if (count === 0) throw new RangeError(`${caller}: there is nothing to draw.`);
  if (count > MAX_MARKS)
    throw new RangeError(
      `${caller}: ${count} points are past the limit of ${MAX_MARKS}. Draw a sample.`,
    );
  const xs = columnOf(caller, grid, x);
  const groups = series === undefined ? undefined : columnOf(caller, grid, series);
  const label = (cell: unknown): string => (isAbsent(cell) ? "missing" : String(cell));
  const names = groups && shortNames(groups, label);

  const marks = yNames.flatMap((name) =>
    columnOf(caller, grid, name).flatMap((value, i): Mark[] => {
      if (isAbsent(value) || isAbsent(xs[i])) return [];
      if (!Number.isFinite(value) || Math.abs(xs[i] as number) === Infinity) {
        const [column, cell] = Number.isFinite(value) ? [x, xs[i]] : [name, value];
        throw new RangeError(
          `${caller}: "${column}" is ${typeof cell === "string" ? `the text "${cell}"` : cell} at row ${i}, not a finite number.`,
        );
      }
      const parts = [names?.[i], yNames.length > 1 || !names ? name : undefined];
      const place =
        xs[i] instanceof Date
          ? xs[i].toISOString()
          : typeof xs[i] === "number"
            ? xs[i]
            : String(xs[i]);
      return [
        {
          x: place,
          y: value as number,
          series: parts.filter((part) => part !== undefined).join(", "),
        },
      ];
    }),
  );
  if (marks.length === 0) throw new RangeError(`${caller}: every value is missing or NaN.`);
  return { marks, absent: count - marks.length };
}

/** Numbers that name series are rounded, unless that would merge two of them. */
function shortNames(groups: unknown[], label: (cell: unknown) => string): string[] {
  const short = groups.map((cell) =>
    Number.isFinite(cell) ? formatNumber(cell as number) : label(cell),
  );
  return new Set(short).size === new Set(groups).size ? short : groups.map(label);
}
