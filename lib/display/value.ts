// The value of a cell's last expression.
import { inspect } from "node:util";
import { asArray } from "../array/ndarray";
import { showHandle } from "./handles";
import { isFrame, type Rows } from "./rows";
import { showTable } from "./table";
import { Tex } from "./text";
import { md } from "./prose";
import { seriesEntries } from "./values";

/** A frame or a series. */
interface Labelled {
  /** danfo */
  index?: (number | string)[];
  columns?: string[];
  /** polars */
  name?: string;
}

interface Tensor {
  shape: number[];
  dtype: string;
  isDisposed: boolean;
  dataSync(): number[];
}

function describeTensor(tensor: Tensor): string {
  if (tensor.isDisposed) return "Tensor (disposed)";
  if (["string", "complex64"].includes(tensor.dtype)) return String(tensor);
  return `Tensor (${tensor.dtype})\n${inspect(asArray(tensor))}`;
}

function showSeries({ index, columns, name }: Labelled, entries: unknown[]): void {
  // danfo calls a series without a name "0".
  const header = (name || columns?.[0] || "0").replace(/^0$/, "value");
  showTable(
    { [header]: entries as number[] },
    { maxRows: entries.length <= 20 ? 20 : 10, rowNames: index },
  );
}

/** A table has its rows' names already. Their numbers are added where they say more than 0, 1, 2. */
function showFrame(frame: Labelled): void {
  const { index = [] } = frame;
  const isNumbered =
    index.every((label) => typeof label !== "string") && index.some((label, i) => label !== i);
  showTable(frame as Rows, {
    maxRows: 10,
    maxColumns: 20,
    rowNames: isNumbered ? index : undefined,
  });
}

/** Shows a value in the form that suits its kind, and nothing for `undefined` and `null`. */
export function showValue(value: unknown): void {
  if (value === undefined || value === null || showHandle(value)) return;
  const entries = seriesEntries(value);
  if (entries) showSeries(value, entries);
  else if (isFrame(value) && (value as Labelled).columns!.length > 0) showFrame(value);
  else if (typeof (value as Tensor).dataSync === "function")
    console.log(describeTensor(value as Tensor));
  else if (value instanceof Tex) void md`${value}`;
  else console.log(value);
}
