import type { Matrix } from "../../array/matrix";
import { checkOptions, text } from "../../core/options";
import { type AnyLabel, isIdentifier } from "../../preprocess/column-rules";
import { TableEncoder } from "../../preprocess/table-encoder";
import { cellsOf, type Column, type Dtype } from "../../table/column";
import { firstInfinite } from "../../table/features";
import type { Table } from "../../table/table";
import { inFile } from "../file";
import { completeRows } from "../frames/selection";
import { TABLE_RULES, type TableOptions } from "./options";
import { DELIMITERS } from "./sources/records";
import { type Kind, TableFile } from "./table-file";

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

const KINDS: Partial<Record<Dtype, Kind>> = {
  int64: "number",
  float64: "number",
  datetime: "date",
  string: "text",
  category: "text",
};

/** The encoder of a file's columns. Its warnings name the file and the reader's options. */
class FileEncoder extends TableEncoder {
  file?: TableFile;

  protected override warn(message: string): void {
    this.file!.warn(message);
  }

  protected override checkFeatures(table: Table): void {
    for (const [name, column] of table.entries) {
      if (
        this.file!.isDeclared(name) ||
        !isIdentifier(this.file!.isUnnamed(name) ? "" : name, column)
      )
        continue;
      const keep = "codes" in column ? "categorical" : "numeric";
      this.warn(
        `the column "${name}" looks like an id or a name, which a model can only learn by heart. List it in the \`ignore\` option, or in \`${keep}\` to keep it.`,
      );
    }
  }

  /** Does the work on a file, and then lets go of the file's text. */
  reading(file: TableFile, work: () => Matrix): Matrix {
    this.file = file;
    const X = work();
    this.file = undefined;
    return X;
  }
}

function readFinite(file: TableFile, names: string[], kinds?: Kind[]): Table {
  const table = file.read(names, kinds);
  for (const [name, column] of table.entries) {
    const row = column.type === "float64" ? firstInfinite(column.values) : -1;
    if (row >= 0) throw file.fault(name, row, "is not a finite number.");
  }
  file.warnOfEmptyRows();
  return table;
}

function labelledRows(file: TableFile, table: Table, label: string): Table {
  const rows = completeRows(table.pick(label));
  if (rows.length === 0) throw new Error(`the column "${label}" holds no label.`);
  if (rows.length === table.rows) return table;
  file.warn(`rows left out for having no label: ${table.rows - rows.length}.`);
  return table.selectRows(rows);
}

/**
 * Reads a table as `readCsv` does, and encodes it for a model as `TableEncoder` does: text is
 * one-hot encoded, and a missing number gets the column's median. Rows without a label are left
 * out. Without `label`, all of the table is X.
 * @example writeCsv("pets.csv", { kind: ["cat", "dog"], age: [3, 5] }); loadDataset("pets.csv", { label: "age" }).features // ["kind=cat", "kind=dog"]
 */
export function loadDataset<L = AnyLabel>(
  file: string,
  options: TableOptions & { label: string },
): Dataset<L>;
export function loadDataset(file: string, options?: TableOptions): Features;
export function loadDataset(
  path: string,
  options: TableOptions & { label?: string } = {},
): Features {
  checkOptions("loadDataset", options, { label: text, ...TABLE_RULES });
  return inFile(path, () => {
    const file = new TableFile(path, options, Infinity);
    const labels = options.label === undefined ? [] : [file.resolve(options.label)];
    const whole = readFinite(file, [...new Set([...labels, ...file.names])]);
    const labelled = labels.length > 0 ? labelledRows(file, whole, labels[0]) : whole;
    const hasValue = (column: Column): boolean =>
      column.type !== "float64" || !column.values.every(Number.isNaN);
    const table = labelled.without(labels).filter(hasValue);
    if (table.names.length === 0) throw new Error("no column is left to be a feature.");
    const categorical = table.filter((column) => "codes" in column).names;
    const encoder = new FileEncoder({ categorical, caseSensitive: options.caseSensitive });
    const X = encoder.reading(file, () => encoder.fitTransform(table as never));
    const kinds = table.columns.map(({ type }) => KINDS[type]) as Kind[];
    return {
      X,
      ...(labels.length > 0 && { y: cellsOf(labelled.column(labels[0])) }),
      features: encoder.features,
      encode: encodeWith(encoder, table.names, kinds, options),
    };
  });
}

/** This is a function of its own so that its result does not keep the training table alive. */
function encodeWith(
  encoder: FileEncoder,
  names: string[],
  kinds: Kind[],
  training: TableOptions,
): Features["encode"] {
  const inherited: TableOptions = {
    ...training,
    ...{ categorical: [], numeric: [], ignore: [], sheet: undefined },
    delimiter: DELIMITERS.includes(training.delimiter!) ? undefined : training.delimiter,
    header: training.header === false ? false : undefined,
  };
  return (path, options = {}) => {
    checkOptions("encode", options, TABLE_RULES);
    return inFile(path, () => {
      const file = new TableFile(path, { ...inherited, ...options });
      return encoder.reading(file, () =>
        encoder.transform(readFinite(file, names, kinds) as never),
      );
    });
  };
}
