// A frame as CSV text, and as the values of a tensor.
import { csvLines } from "../text/write-csv";
import { asNumbers } from "./column";
import type { Sheet } from "./sheet";

export function csvText(sheet: Sheet, delimiter = ",", header = true): string {
  return csvLines(header ? [sheet.names, ...sheet.rows()] : sheet.rows(), delimiter);
}

/** Row-major float32, if that changes no value. */
export function exactFloat32(sheet: Sheet): Float32Array {
  const width = sheet.columns.length;
  const result = new Float32Array(sheet.length * width);
  sheet.columns.map(asNumbers).forEach((values, j) =>
    values.forEach((value, i) => {
      result[i * width + j] = value;
      if (Object.is(result[i * width + j], value)) return;
      throw new RangeError(
        `A tensor is float32, which would round ${value} in "${sheet.names[j]}". np.array(frame) is exact, and np.array(frame).toTensor(tf) rounds.`,
      );
    }),
  );
  return result;
}
