import { checkOptions } from "../../core/options";
import { inFile } from "../file";
import { toFrame } from "../frames/danfo";
import type { Frame } from "../frames/types";
import { expand } from "./rules/columns";
import { TABLE_RULES, type TableOptions } from "./options";
import { Table } from "./table";

/**
 * A CSV, Excel or Parquet file as a danfo frame. A missing number is NaN, and missing text is null.
 */
export function readCsv(file: string, options: TableOptions = {}): Frame {
  checkOptions("readCsv", options, TABLE_RULES);
  return inFile(file, () => {
    const table = new Table(file, options);
    if (table.names.length === 0) throw new Error("every column is ignored.");
    table.warnOfEmptyRows();
    return toFrame(table.names.map((name) => expand(table.column(name))));
  });
}
