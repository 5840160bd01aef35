// A table that is text: CSV and its like.
import { findLayout, gather } from "../rules/layout";
import { commonMark } from "../rules/numbers";
import type { TableOptions } from "../options";
import { delimit, rowsOf } from "./records";
import { isLarge, readRegular } from "./regular";
import type { Source } from "../source";
import { spelledBy, toText } from "../../text/text";

export function readDelimited(bytes: Buffer, options: TableOptions): Source {
  const decoded = toText(bytes, options.encoding);
  const { text, delimiter } = delimit(decoded, options.delimiter);
  const rows = rowsOf(text, delimiter);
  const layout = findLayout(rows, options.header);
  // Where commas separate the cells, they are hardly the decimal mark too.
  const likelyMark =
    options.decimal ??
    commonMark(layout.sample.map(({ cells }) => cells)) ??
    (delimiter === "," ? "." : undefined);
  if (isLarge(text, layout.names.length)) {
    const ascii = text === decoded ? spelledBy(text, bytes) : undefined;
    const body = { text: text.slice(layout.sample[0].start), delimiter, likelyMark, ascii };
    const sheet = readRegular(body, layout);
    if (sheet) return sheet;
  }
  return gather(rows, layout, likelyMark, options.categorical);
}
