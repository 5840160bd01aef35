import path from "node:path";
import { builtInWasUsed } from "../core/built-in";
import { type DataSource, host } from "../core/host";
import { checkOptions, checkValue, rule } from "../core/options";
import { type Content, fileContent } from "./hand-in-content";

/** What a build writes itself. */
const RESERVED = /^(writeup\.pdf|pages\.txt|code\.zip|notebooks)(\/|$)/i;

const nameRule = rule(
  'a relative path such as "spam/submission.txt", and not one that the build writes itself',
  (name) =>
    typeof name === "string" &&
    name.split("/").every((part) => /^[^.\\\0][^\\\0]*$/.test(part)) &&
    !RESERVED.test(name),
);

/**
 * Declares a file to hand in, which `psetbook build` writes beside the PDF. A file made from
 * built-in data is renamed, so that you do not submit it by mistake.
 * @param name a relative path, such as "spam/submission.txt"
 * @param content a string or bytes; shape (n) for one entry on each line; shape (n, d), records or
 *   a data frame for CSV
 * @param options `source` is the data set that the file was made from. Without it, any built-in set
 *   that the notebook has loaded counts.
 * @example handIn("kaggle.csv", [{ Id: 1, Category: 0 }, { Id: 2, Category: 1 }])
 */
export function handIn(
  name: string,
  content: Content,
  options: { source?: DataSource } = {},
): void {
  checkOptions("handIn", options, {
    source: rule("a data set's source", (x) => !!(x as DataSource)?.origin),
  });
  checkValue("handIn: the name", name, nameRule);
  const file = fileContent(name, content);
  const isPractice = options.source ? options.source.origin === "built-in" : builtInWasUsed();
  const { dir, name: stem, ext } = path.posix.parse(name);
  const finalName = isPractice
    ? path.posix.join(dir, `${stem}.BUILT-IN-DATA-DO-NOT-SUBMIT${ext}`)
    : name;
  const isText = typeof file === "string";
  const stored = isText
    ? { text: file }
    : { text: file.toString("base64"), encoding: "base64" as const };
  host.record({ kind: "hand-in", name: finalName, ...stored });
  const [size, unit] = isText
    ? [file.split("\n").length - Number(file.endsWith("\n")), "line"]
    : [file.length, "byte"];
  const note = isPractice
    ? `Built-in data, so not a submission: ${finalName}`
    : `To hand in: ${name}`;
  host.show({ data: { "text/plain": `${note} (${size} ${unit}${size === 1 ? "" : "s"})` } });
}
