import path from "node:path";
import type { AnyLabel } from "../../preprocess/column-rules";
import type { Matrix } from "../../array/matrix";
import { range } from "../../array/vector";
import { checkOptions, required, text } from "../../core/options";
import { inFile } from "../file";
import { cellFault, type Column } from "./columns";
import { applyEncodings, type ColumnEncoding, learnEncodings } from "./encoding";
import { Table, TABLE_RULES, type TableOptions } from "./table";

export interface Dataset<L = AnyLabel> {
  X: Matrix;
  /** Numbers if the label column holds numbers, and otherwise strings. */
  y: L[];
  /** The name of each column of X. A category's is `column=value`. */
  features: string[];
  /** Another file's rows, all of them, with this one's columns, categories and fill values. */
  encode(file: string): Matrix;
}

/** A slip among a few numbers would otherwise turn a quantity into categories unseen. */
function warnOfNumbersAsText(table: Table, { name, kind }: Column): void {
  const raw = table.cells(name);
  const { numbers, words, firstWord } = raw.evidence;
  if (kind !== "text" || numbers <= words || words === 0) return;
  const { message } = cellFault(raw, firstWord, `on line ${raw.lines[firstWord]} is not a number`);
  console.warn(
    `${path.basename(table.file)}: the column "${name}" is read as categories, because ${message}.`,
  );
}

/**
 * A table ready for a model: text is one-hot encoded, gaps in numbers get the column's median, and
 * rows without a label are left out.
 */
export function loadDataset<L = AnyLabel>(
  file: string,
  options: TableOptions & { label: string },
): Dataset<L> {
  checkOptions("loadDataset", options, { label: required(text), ...TABLE_RULES });
  const { caseSensitive = false, decimal, missing, categorical = [] } = options;
  return inFile(file, () => {
    const table = new Table(file, options);
    const label = table.column(options.label);
    const rows = range(table.lines.length).filter(
      (i) => label.values[i] !== null && !Number.isNaN(label.values[i]),
    );
    if (rows.length === 0) throw new Error(`the column "${label.name}" holds no label.`);
    const unlabelled = table.lines.length - rows.length;
    if (unlabelled > 0)
      console.warn(`${path.basename(file)}: rows left out for having no label: ${unlabelled}.`);

    const columns = table.names
      .filter((name) => name !== label.name)
      .map((name) => table.column(name));
    const declared = categorical.map((name) => table.resolve(name));
    for (const column of [label, ...columns]) {
      if (!declared.includes(column.name)) warnOfNumbersAsText(table, column);
    }
    const encodings = learnEncodings(columns, rows, caseSensitive);
    if (encodings.length === 0) throw new Error("no column is left to be a feature.");
    return {
      X: applyEncodings(encodings, table, rows),
      y: rows.map((i) => label.values[i] as L),
      features: encodings.flatMap(({ features }) => features),
      encode: encoder(encodings, {
        caseSensitive,
        decimal,
        missing,
        delimiter: options.delimiter === " " ? " " : undefined,
        header: options.header === false ? false : undefined,
      }),
    };
  });
}

/** Made out here so that the function does not keep the training file's text alive. */
function encoder(encodings: ColumnEncoding[], options: TableOptions): (file: string) => Matrix {
  return (file) =>
    inFile(file, () => {
      const table = new Table(file, options);
      return applyEncodings(encodings, table, table.allRows());
    });
}
