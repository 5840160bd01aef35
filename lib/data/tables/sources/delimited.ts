// A table that is text: CSV and its like.
import { findLayout, gather } from "../rules/layout";
import { commonMark } from "../rules/numbers";
import type { TableOptions } from "../options";
import { delimit, rowsOf, STAND_IN } from "./records";
import { isLarge, readRegular } from "./regular";
import type { Source } from "../source";
import { spelledBy } from "../../text/text";

export function readDelimited(bytes: Buffer, decoded: string, options: TableOptions): Source {
  const { text, delimiter } = delimit(decoded, options.delimiter);
  const rows = rowsOf(text, delimiter);
  // Files with "::" between their cells, such as MovieLens, seldom have a header.
  const layout = findLayout(rows, options.header, delimiter === STAND_IN);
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
