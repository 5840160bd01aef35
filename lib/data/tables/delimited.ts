// A table that is text: CSV and its like.
import { findLayout, gather } from "./layout";
import { commonMark } from "./numbers";
import type { TableOptions } from "./options";
import { isLarge } from "./polars";
import { delimit, rowsOf } from "./records";
import { readRegular } from "./regular";
import type { Sheet } from "./sheet";
import { spelledBy, toText } from "./text";

export function readDelimited(bytes: Buffer, options: TableOptions): Sheet {
  const decoded = toText(bytes, options.encoding);
  const { text, delimiter } = delimit(decoded, options.delimiter);
  const rows = rowsOf(text, delimiter);
  const layout = findLayout(rows, options.header);
  // Where commas separate the cells, they are hardly the decimal mark too.
  const likelyMark =
    options.decimal ??
    commonMark(layout.sample.map(({ cells }) => cells)) ??
    (delimiter === "," ? "." : undefined);
  const regular =
    isLarge(text, layout.names.length) &&
    readRegular(
      text === decoded ? spelledBy(text, bytes) : undefined,
      text,
      delimiter,
      layout,
      likelyMark === ".",
    );
  return regular
    ? { ...regular, likelyMark }
    : gather(rows, layout, likelyMark, options.categorical);
}
