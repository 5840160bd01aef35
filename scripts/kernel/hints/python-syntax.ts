// Python's syntax in a line that TypeScript cannot parse, and what to write instead.
import { adviceWithoutEntry } from "./counterparts";
import { library } from "./library";
import { adviceForModule, importOf, importsFor, notInLibrary, oursFor } from "./names";
import { callForPath } from "./table";

function adviceForImport(module: string, names: string[]): string {
  const needed = names.flatMap((name) =>
    Object.hasOwn(library(), name)
      ? name
      : importsFor(callForPath(`${module}.${name}`) ?? oursFor(name) ?? ""),
  );
  if (needed.length > 0) return `Write ${importOf([...new Set(needed)])}`;
  const general = names.map((name) => adviceWithoutEntry(`${module}.${name}`)).find(Boolean);
  if (general) return general;
  if (adviceForModule(module))
    return `psetbook has no ${names.join(" or ")}. ${notInLibrary(names[0], module)}`;
  return `Write import { ${names.join(", ")} } from "./${module.replaceAll(".", "/")}"; for a file of your own. The library's names come from "psetbook".`;
}

function adviceForSlice(target: string, inside: string): string {
  const name = /^\w/.test(target) ? target : "x";
  const indices = inside
    .split(",")
    .map((part) => (part.includes(":") ? `"${part.trim()}"` : part.trim()));
  const quoted = indices.map((index) =>
    /^"[-\d:]*"$/.test(index) || !index.includes(":")
      ? index
      : `\`${index.slice(1, -1).replace(/[^:]+/g, "${$&}")}\``,
  );
  if (/\.i?loc$/.test(name)) return `Write ${name}(${quoted.join(", ")}), with round brackets.`;
  const [start, end, step] = inside.split(":");
  const isPlain = indices.length === 1 && step === undefined;
  const ofList = isPlain
    ? `, or ${name}.slice(${[start || 0, end].filter((x) => x !== "").join(", ")}) for a list`
    : "";
  return `Square brackets take no slice. Write ${name}.at(${quoted.join(", ")}) for an array${ofList}. To assign, write ${name}.set([${quoted.join(", ")}], value).`;
}

const OPERAND = String.raw`[\w.]+(?:\([^()]*\))?`;

/** The first pattern that matches gives the advice. */
const RULES: [RegExp, (...groups: string[]) => string][] = [
  [
    /^[%!]\w/,
    () => "IPython's % and ! commands do not exist here, and charts need none. Delete this line.",
  ],
  [
    /^from ([\w.]+) import \(?([\w, ]+)/,
    (module, names) =>
      adviceForImport(
        module,
        names.split(",").map((name) => name.trim().split(" ")[0]),
      ),
  ],
  [
    /^import ([\w.]+)(?: as \w+)?;?$/,
    (module) =>
      adviceForModule(module) ??
      `Write import * as ${module.split(".").at(-1)} from "…"; with "node:fs", a package's name or "./" and a file's name.`,
  ],
  [/(?:^|\s)#(?:\s|$)|^#/, () => "A comment starts with //, not #."],
  [/^"""|^'''/, () => "Write a docstring as a comment above the function: /** … */."],
  [/^def (\w+)\((.*)\)/, (name, parameters) => `Write function ${name}(${parameters}) { … }.`],
  [/^class (\w+).*:$/, (name) => `Write class ${name} { constructor(…) { … } }.`],
  [
    /^for \(?(\w+) in range\(([^,]+?)\)\)?\s*[:{]/,
    (i, n) => `Write for (let ${i} = 0; ${i} < ${n}; ${i}++) { … }.`,
  ],
  [
    /^for ([\w, ]+) in (.+?)\s*[:{]/,
    (names, items) =>
      `Write for (const ${names.includes(",") ? `[${names}]` : names} of ${items}) { … }.`,
  ],
  [
    /[[(]([^[]+?) for (\w+) in (.+?)(?: if (.+))?[\])][^\])]*$/,
    (value, name, items, test) =>
      `There are no comprehensions. Write ${items}${test ? `.filter((${name}) => ${test})` : ""}.map((${name}) => ${value}).`,
  ],
  [/\blambda (\w[\w, ]*):/, (parameters) => `Write a function as (${parameters}) => value.`],
  [/\bis (not )?None\b/, (not) => `Write x ${not ? "!=" : "=="} null.`],
  [/\belif\b/, () => "Write else if (condition) { … }."],
  [
    /^(if|while) (.+):(?: .*)?$/,
    (word) => `Write ${word} (condition) { … }, with &&, || and ! for and, or and not.`,
  ],
  [
    /^else ?:|^try ?:|^except\b/,
    () => "A block goes in braces, as in else { … } and try { … } catch (error) { … }.",
  ],
  [
    /\bf["']/,
    () =>
      'Write an f-string in backticks: `loss ${x}`, or `loss ${format(x, ".3f")}` with format from "psetbook".',
  ],
  [
    new RegExp(`(${OPERAND}) ?@ ?(${OPERAND})`),
    (a, b) => `There is no operator @. Write ${a}.matmul(${b}).`,
  ],
  [/@/, () => "There is no operator @. Write a.matmul(b)."],
  [/([\w.]*)\[([^[\]?{]*:[^[\]]*)\]/, adviceForSlice],
  [/\S if .+ else /, () => "Write condition ? a : b."],
  [/\bnot in\b/, () => "Write !list.includes(x)."],
  [
    /\b(?:and|or|not)\b /,
    () =>
      "Write && for and, || for or, and ! for not. For masks, write a.and(b), a.or(b) and a.not().",
  ],
  [/^assert\b/, () => `Write check("what is claimed", condition), after ${importOf(["check"])}`],
  [/^raise\b/, () => 'Write throw new Error("…").'],
  [
    /^with open\(/,
    () => `Write readText(path) or readLines(path), after ${importOf(["readText", "readLines"])}`,
  ],
  [
    /^(?:const|let) \[?(\w+(?:, ?\w+)+)\]? = ([^[({]+,.+?);?$/,
    (names, values) => `There are no tuples. Write const [${names}] = [${values}].`,
  ],
  [/\(([^(),]+),\)/, (item) => `There are no tuples. Write [${item}].`],
  [
    /[(,] ?\*\*?\w/,
    () => "Write ...items to spread a list, and { ...options } to spread an object.",
  ],
];

export function adviceForSyntax(line: string): string | undefined {
  // Words inside a string or a comment are not syntax.
  const code = line
    .trim()
    .replace(/(["'])(?!\1\1)(?:(?!\1)[^\\]|\\.)+\1|\s\/\/.*/g, (text, quote) =>
      quote && /^.\w+.$/.test(text) ? text : quote ? '"…"' : "",
    );
  for (const [pattern, advise] of RULES) {
    const match = pattern.exec(code);
    if (match) return advise(...match.slice(1));
  }
  return undefined;
}
