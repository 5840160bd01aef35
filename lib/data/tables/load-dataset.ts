import type { Matrix } from "../../array/matrix";
import { checkOptions, text } from "../../core/options";
import { type AnyLabel, isIdentifier } from "../../preprocess/column-rules";
import { inFile } from "../file";
import { expand, type TypedColumn } from "./rules/columns";
import { type Encoding, learnEncodings, refuseInfinite } from "./encoding";
import { TABLE_RULES, type TableOptions } from "./options";
import { Table } from "./table";
import { toMatrix } from "./to-matrix";

export interface Features {
  X: Matrix;
  /** The name of each column of X. A category's is `column=value`. */
  features: string[];
  /** Another file's rows, all of them, with this one's columns, categories and fill values. */
  encode(file: string, options?: TableOptions): Matrix;
}

export interface Dataset<L = AnyLabel> extends Features {
  /** Numbers if the label column holds numbers, and otherwise strings. */
  y: L[];
}

function identifiesRows(table: Table, column: TypedColumn): boolean {
  const name = table.isUnnamed(column.name) ? "" : column.name;
  return (
    column.kind !== "date" && isIdentifier(name, column.kind === "number" ? column.values : column)
  );
}

function selectRows(column: TypedColumn, keep: (row: number) => boolean): TypedColumn {
  return column.kind === "number"
    ? { ...column, values: column.values.filter((_: number, row: number) => keep(row)) }
    : { ...column, codes: column.codes.filter((_, row) => keep(row)) };
}

function readColumn(table: Table, name: string): TypedColumn {
  return refuseInfinite(table, table.column(name));
}

/** The labels, and the other columns, without the rows that have no label. */
function splitOffLabels(table: Table, label: string): { y: unknown[]; columns: TypedColumn[] } {
  const { name, values } = expand(readColumn(table, label));
  const isLabelled = (row: number): boolean => values[row] !== null && !Number.isNaN(values[row]);
  const y = new Array(values.length);
  let count = 0;
  for (let row = 0; row < values.length; row++) if (isLabelled(row)) y[count++] = values[row];
  y.length = count;
  if (y.length === 0) throw new Error(`the column "${name}" holds no label.`);
  const columns = table.names.filter((own) => own !== name).map((own) => readColumn(table, own));
  if (y.length === values.length) return { y, columns };
  table.warn(`rows left out for having no label: ${values.length - y.length}.`);
  return { y, columns: columns.map((column) => selectRows(column, isLabelled)) };
}

/**
 * A CSV, Excel or Parquet file, ready for a model: text is one-hot encoded, a missing number gets
 * the column's median, and rows without a label are left out. Without `label`, all of it is X.
 */
export function loadDataset<L = AnyLabel>(
  file: string,
  options: TableOptions & { label: string },
): Dataset<L>;
export function loadDataset(file: string, options?: TableOptions): Features;
export function loadDataset(
  file: string,
  options: TableOptions & { label?: string } = {},
): Features {
  checkOptions("loadDataset", options, { label: text, ...TABLE_RULES });
  return inFile(file, () => {
    const table = new Table(file, options, Infinity);
    const { y, columns } =
      options.label === undefined
        ? { y: undefined, columns: table.names.map((name) => readColumn(table, name)) }
        : splitOffLabels(table, options.label);
    table.warnOfEmptyRows();
    const learned = learnEncodings(columns, options.caseSensitive);
    if (learned.length === 0) throw new Error("no column is left to be a feature.");
    for (const column of columns) {
      if (table.isDeclared(column.name) || !identifiesRows(table, column)) continue;
      const keep = column.kind === "number" ? "numeric" : "categorical";
      table.warn(
        `the column "${column.name}" looks like an id or a name, which a model can only learn by heart. List it in the \`ignore\` option, or in \`${keep}\` to keep it.`,
      );
    }
    const encodings = learned.map(([encoding]) => encoding);
    return {
      X: toMatrix(
        y?.length ?? table.sheet.rows,
        learned.map(([, part]) => part),
      ),
      ...(y && { y }),
      features: encodings.flatMap(({ features }) => features),
      encode: encoder(encodings, options),
    };
  });
}

/** Made out here so that the function does not keep the training file's text alive. */
function encoder(encodings: Encoding[], training: TableOptions): Features["encode"] {
  const inherited: TableOptions = {
    ...training,
    ...{ categorical: [], numeric: [], ignore: [], sheet: undefined },
    delimiter: training.delimiter === " " ? " " : undefined,
    header: training.header === false ? false : undefined,
  };
  return (file, options = {}) => {
    checkOptions("encode", options, TABLE_RULES);
    return inFile(file, () => {
      const table = new Table(file, { ...inherited, ...options });
      table.warnOfEmptyRows();
      const parts = encodings.map((own) => own.read(table));
      return toMatrix(table.sheet.rows, parts);
    });
  };
}
