// Input past these limits is refused at once. docs/data.md states them.

/** 2 GiB of float64, over five times MNIST. */
export const MAX_ARRAY_ENTRIES = 2 ** 28;
export const MAX_FILE_BYTES = 2 ** 31 - 1;
/** Twice MNIST as CSV. Every cell of an irregular table is a string in memory while it is read. */
export const MAX_TABLE_BYTES = 250e6;
const MAX_TABLE_ROWS = 10e6;
const MAX_TABLE_CELLS = 125e6;
/** A plain list lives in JavaScript's heap, which is much smaller than the memory for arrays. */
export const MAX_LIST_LENGTH = 2 ** 25;
/** The most arrays that one array is split into. */
export const MAX_PARTS = 2 ** 21;
export const MAX_CLASSES = 1000;
export const MAX_CATEGORIES = 1000;

/** Gives the number of entries in an array of this shape, or throws if that is too many. */
export function checkedSize(shape: readonly number[], what: string): number {
  if (!shape.every((length) => Number.isSafeInteger(length) && length >= 0)) {
    throw new RangeError(`${what} cannot have the shape ${shape.join(" × ")}.`);
  }
  const size = shape.reduce((product, length) => product * length, 1);
  if (size <= MAX_ARRAY_ENTRIES && shape.every((length) => length <= MAX_ARRAY_ENTRIES))
    return size;
  const limit = MAX_ARRAY_ENTRIES.toLocaleString("en");
  throw new RangeError(`${what} of ${shape.join(" × ")} is past the limit of ${limit} entries.`);
}

/** Gives the length, or throws if a plain list of that length is too long. */
export function checkListLength(length: number, caller: string, most = MAX_LIST_LENGTH): number {
  if (length <= most) return length;
  const [wanted, limit] = [length, most].map((n) => n.toLocaleString("en"));
  throw new RangeError(
    `${caller}: a list of ${wanted} items is past the limit of ${limit}. Use an array, or a loop.`,
  );
}

export function checkTableSize(rows: number, columns: number): void {
  if (rows <= MAX_TABLE_ROWS && rows * columns <= MAX_TABLE_CELLS) return;
  const [mostRows, mostCells] = [MAX_TABLE_ROWS, MAX_TABLE_CELLS].map((n) =>
    n.toLocaleString("en"),
  );
  throw new RangeError(`the table is past the limit of ${mostRows} rows or ${mostCells} cells.`);
}
