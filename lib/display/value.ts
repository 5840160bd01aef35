// The value of a cell's last expression.
import { inspect } from "node:util";
import { asArray } from "../array/ndarray";
import { showHandle } from "./handles";
import { cellsOf } from "../table/column";
import { isFrame, isSeries, toTable } from "../table/convert";
import { showTable } from "./table";
import { Tex } from "./text";
import { md } from "./prose";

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

/** A short frame is shown whole, as pandas does it, and a long one by its first rows. */
function showFrame(value: unknown): void {
  const whole = toTable("A frame", value);
  const table = isSeries(value) ? whole.withNames([whole.names[0] || "value"]) : whole;
  const labels = table.withLabelsShown() === table ? cellsOf(table.labels) : [];
  const isNumbered =
    labels.some((label, i) => label !== i) ||
    (isSeries(value) && labels.length > 0 && "index" in Object(value));
  const rowNames = isNumbered ? (labels as number[]) : undefined;
  showTable(table as never, { maxRows: table.rows <= 60 ? 60 : 10, maxColumns: 20, rowNames });
}

/** Shows a value in the form that suits its kind, and nothing for `undefined` and `null`. */
export function showValue(value: unknown): void {
  if (value === undefined || value === null || showHandle(value)) return;
  if ((isSeries(value) || isFrame(value)) && toTable("A frame", value).names.length > 0)
    showFrame(value);
  else if (typeof (value as Tensor).dataSync === "function")
    console.log(describeTensor(value as Tensor));
  else if (value instanceof Tex) void md`${value}`;
  else console.log(value);
}
