// Sparse matrices of MATLAB and SciPy, made dense.
import { checkedSize } from "../../core/limits";
import { CUT_SHORT } from "../file";
import type { Parsed } from "./elements";

/** A dense matrix from its entries' rows, columns and values. Indices count from 0. */
export function fromEntries(
  shape: number[],
  rows: ArrayLike<number>,
  columns: ArrayLike<number>,
  values: ArrayLike<number>,
): Parsed {
  const data = new Float64Array(checkedSize(shape, "a sparse matrix"));
  const within = (index: number, length: number): boolean =>
    Number.isInteger(index) && index >= 0 && index < length;
  if (shape.length !== 2 || values.length < columns.length) throw new Error(CUT_SHORT);
  for (let k = 0; k < columns.length; k++) {
    if (!within(rows[k], shape[0]) || !within(columns[k], shape[1])) throw new Error(CUT_SHORT);
    data[rows[k] * shape[1] + columns[k]] += values[k];
  }
  return { shape, data };
}

/** For each entry, which of `lines` it is in. Line j holds the entries starts[j] to starts[j + 1]. */
function expanded(starts: ArrayLike<number>, lines: number, entries: number): Int32Array {
  const count = starts[lines];
  if (starts.length !== lines + 1 || starts[0] !== 0 || !(count >= 0 && count <= entries)) {
    throw new Error(CUT_SHORT);
  }
  const owners = new Int32Array(count);
  for (let j = 0; j < lines; j++) {
    if (!(starts[j] <= starts[j + 1])) throw new Error(CUT_SHORT);
    owners.fill(j, starts[j], starts[j + 1]);
  }
  return owners;
}

export function fromCompressedColumns(
  shape: number[],
  rows: ArrayLike<number>,
  starts: ArrayLike<number>,
  values: ArrayLike<number>,
): Parsed {
  return fromEntries(shape, rows, expanded(starts, shape[1], rows.length), values);
}

/** `part` gives the matrix's arrays by SciPy's names. */
export function fromScipy(format: string, shape: number[], part: (name: string) => Parsed): Parsed {
  const { data: values, shape: stored, mask } = part("data");
  const list = (name: string): Float64Array => part(name).data;
  function dense(): Parsed {
    if (format === "coo") return fromEntries(shape, list("row"), list("col"), values);
    if (format === "csc")
      return fromCompressedColumns(shape, list("indices"), list("indptr"), values);
    if (format === "dia") {
      const offsets = list("offsets");
      const columns = values.map((_, k) => k % stored[1]);
      const rows = columns.map((j, k) => j - offsets[Math.floor(k / stored[1])]);
      const inside = (_: number, k: number): boolean =>
        rows[k] >= 0 && rows[k] < shape[0] && columns[k] < shape[1];
      return fromEntries(shape, rows.filter(inside), columns.filter(inside), values.filter(inside));
    }
    if (format !== "csr" && format !== "bsr") throw new Error(CUT_SHORT);
    // Compressed rows are blocks of 1 × 1.
    const [, height = 1, width = 1] = stored;
    const blockColumns = list("indices");
    const blockRows = expanded(list("indptr"), shape[0] / height, blockColumns.length);
    const [size, used] = [height * width, values.subarray(0, blockRows.length * height * width)];
    if (used.length < blockRows.length * size) throw new Error(CUT_SHORT);
    return fromEntries(
      shape,
      used.map((_, k) => blockRows[Math.floor(k / size)] * height + Math.floor((k % size) / width)),
      used.map((_, k) => blockColumns[Math.floor(k / size)] * width + (k % width)),
      values,
    );
  }
  return { ...dense(), mask };
}
