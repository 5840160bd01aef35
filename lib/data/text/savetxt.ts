// np.savetxt: an array as lines of numbers.
import type { ArrayInput } from "../../array/convert";
import { checkOptions, checkValue, rule, text } from "../../core/options";
import { inFile } from "../file";
import { writeText } from "./text";
import { arrayTable, inBatches } from "./write-csv";

export interface SavetxtOptions {
  /** Such as "%d", "%.3f" or "%.6e". By default, the fewest digits that read back exactly. */
  fmt?: string;
  /** A space by default. */
  delimiter?: string;
  /** Text above the numbers. */
  header?: string;
  /** Text below the numbers. */
  footer?: string;
  /** What each line of the header and the footer begins with: "# " by default. */
  comments?: string;
}

const FORMAT = /^%([1-9]\d?)?(?:\.(\d\d?))?([dief])$/;

function formatter(fmt?: string): (x: number) => string {
  const [, width = 0, digits = 6, kind = "exact"] = FORMAT.exec(fmt ?? "") ?? [];
  function spell(x: number): string {
    if (!Number.isFinite(x)) return x > 0 ? "inf" : x < 0 ? "-inf" : "nan";
    if (kind === "exact") return Object.is(x, -0) ? "-0" : String(x);
    if (kind === "e") return x.toExponential(+digits).replace(/(?<=e[-+])\d$/, "0$&");
    return kind === "f" ? x.toFixed(+digits) : String(BigInt(Math.trunc(x)));
  }
  return (x) => spell(x).padStart(+width);
}

/** Writes an array of one or two axes as text. A name that ends in .gz is packed. */
export function savetxt(file: string, array: ArrayInput, options: SavetxtOptions = {}): void {
  checkValue("savetxt: the file's name, which comes first,", file, text);
  checkOptions("savetxt", options, {
    fmt: rule('such as "%d", "%.3f" or "%.6e"', (fmt) => !text(fmt) && FORMAT.test(`${fmt}`)),
    ...{ delimiter: text, header: text, footer: text, comments: text },
  });
  const { delimiter = " ", comments = "# " } = options;
  const spell = formatter(options.fmt);
  const line = (row: readonly unknown[]): string =>
    `${(row as number[]).map(spell).join(delimiter)}\n`;
  const note = (words?: string): string[] =>
    words ? words.split("\n").map((own) => `${comments}${own}\n`) : [];
  function* pieces(): Iterable<string> {
    yield* note(options.header);
    yield* inBatches(arrayTable(array), (rows) => rows.map(line).join(""));
    yield* note(options.footer);
  }
  inFile(file, () => writeText(file, pieces()));
}
