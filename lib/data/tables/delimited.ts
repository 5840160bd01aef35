// A table that is text: CSV and its like.
import { findLayout, gather } from "./layout";
import { type DecimalMark, isWord, neededMark } from "./numbers";
import type { TableOptions } from "./options";
import { LARGE_TEXT } from "./polars";
import { delimit, rowsOf } from "./records";
import { readRegular } from "./regular";
import type { Row, Sheet } from "./sheet";
import { spelledBy, toText } from "./text";

/** The decimal mark that the columns of numbers need, if they agree on one. */
function commonMark(sample: Row[]): DecimalMark | undefined {
  const marks = new Set<DecimalMark | undefined>();
  sample[0].cells.forEach((_, j) => {
    const cells = sample.map((row) => row.cells[j] ?? "");
    const telling = cells.find((cell) => /[.,]/.test(cell) && neededMark(cell));
    if (telling && !cells.some(isWord)) marks.add(neededMark(telling));
  });
  return marks.size === 1 ? [...marks][0] : undefined;
}

export function readDelimited(bytes: Buffer, options: TableOptions): Sheet {
  const decoded = toText(bytes, options.encoding);
  const { text, delimiter } = delimit(decoded, options.delimiter);
  const rows = rowsOf(text, delimiter);
  const layout = findLayout(rows, options.header);
  // Where commas separate the cells, they are hardly the decimal mark too.
  const likelyMark =
    options.decimal ?? commonMark(layout.sample) ?? (delimiter === "," ? "." : undefined);
  const regular =
    text.length >= LARGE_TEXT &&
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
