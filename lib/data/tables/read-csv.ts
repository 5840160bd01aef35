import { anything, checkOptions, integerFrom, listOf } from "../../core/options";
import { positionsUpTo } from "../../table/table";
import { inFile } from "../file";
import { DataFrame } from "../frames/frame";
import { TABLE_RULES, type TableOptions } from "./options";
import { TableFile } from "./table-file";

export interface ReadOptions extends TableOptions {
  /** The column that labels the rows, by name or by position from 0. */
  indexCol?: string | number;
  /** The columns to keep, by name or by position from 0. */
  usecols?: (string | number)[];
  /** The number of rows to keep. */
  nrows?: number;
}

/**
 * Reads a table as a DataFrame: CSV and its like, Excel, Parquet, JSON, JSON Lines, ARFF or libsvm.
 * A missing number is NaN, and missing text is null.
 * @example writeCsv("pets.csv", { name: ["Rex", "Tom"], age: [3, 5] }); readCsv("pets.csv")["age"].mean() // 4
 */
export function readCsv(path: string, options: ReadOptions = {}): DataFrame {
  const rules = { indexCol: anything, usecols: listOf(anything), nrows: integerFrom(0) };
  checkOptions("readCsv", options, { ...TABLE_RULES, ...rules });
  const { indexCol, usecols, nrows = Infinity } = options;
  return inFile(path, () => {
    const file = new TableFile(path, options);
    const keys = indexCol === undefined ? file.indexNames : [file.resolve(indexCol)];
    const used = usecols?.map((name) => file.resolve(name));
    const names = file.names.filter(
      (name) => !keys.includes(name) && (used?.includes(name) ?? true),
    );
    if (names.length === 0) throw new Error("every column is ignored.");
    file.warnOfEmptyRows();
    let table = file.read(names);
    if (keys.length > 0) {
      const isUnnamed = keys.length === 1 && file.isUnnamed(keys[0]) && !options.names;
      table = table.withIndex(file.read(keys).withNames(isUnnamed ? [""] : keys));
    }
    return new DataFrame(nrows < table.rows ? table.take(positionsUpTo(nrows)) : table);
  });
}
