import path from "node:path";
import { builtInWasUsed } from "../core/built-in";
import { type DataSource, host } from "../core/host";
import type { Label } from "../models/input";
import { checkOptions, checkValue, rule } from "../core/options";

/** What a build writes itself. */
const RESERVED = /^(writeup\.pdf|pages\.txt|code\.zip|notebooks)(\/|$)/i;

const nameRule = rule(
  'a relative path such as "spam/submission.txt", and not one that the build writes itself',
  (name) =>
    typeof name === "string" &&
    name.split("/").every((part) => /^[^.\\\0][^\\\0]*$/.test(part)) &&
    !RESERVED.test(name),
);
const contentRule = rule(
  "a string, or a list of finite numbers or one-line strings",
  (content) =>
    typeof content === "string" ||
    ((Array.isArray(content) || ArrayBuffer.isView(content)) &&
      Array.from(content as ArrayLike<unknown>).every(
        (line) =>
          Number.isFinite(line) ||
          typeof line === "boolean" ||
          (typeof line === "string" && !line.includes("\n")),
      )),
);

/**
 * Declares a file for the build to write: a text, or a list with one entry for each line.
 *
 * A file made from built-in data is renamed, so that nobody submits it. `source` says which data
 * it was made from; without it, any built-in set that the notebook has loaded counts.
 */
export function handIn(
  name: string,
  content: string | ArrayLike<Label>,
  options: { source?: DataSource } = {},
): void {
  checkOptions("handIn", options, {
    source: rule("a data set's source", (x) => !!(x as DataSource)?.origin),
  });
  checkValue("handIn: the name", name, nameRule);
  checkValue("handIn: the content", content, contentRule);
  const text =
    typeof content === "string" ? content : Array.from(content, (line) => `${line}\n`).join("");
  const isPractice = options.source ? options.source.origin === "built-in" : builtInWasUsed();
  const { dir, name: stem, ext } = path.posix.parse(name);
  const finalName = isPractice
    ? path.posix.join(dir, `${stem}.BUILT-IN-DATA-DO-NOT-SUBMIT${ext}`)
    : name;
  host.record({ kind: "hand-in", name: finalName, text });
  const lines = text.split("\n").length - Number(text.endsWith("\n"));
  const note = isPractice
    ? `Built-in data, so not a submission: ${finalName}`
    : `To hand in: ${name}`;
  host.show({ data: { "text/plain": `${note} (${lines} ${lines === 1 ? "line" : "lines"})` } });
}
