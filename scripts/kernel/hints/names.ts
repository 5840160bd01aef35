// What to write for a name, a member or an option that does not exist.
import { distance } from "fastest-levenshtein";
import { adviceWithoutEntry, codeWithoutEntry, optionWithoutEntry } from "./counterparts";
import { library, libraryNames } from "./library";
import { alternatives, whereToLook } from "./nearest";
import {
  adviceForKeyword,
  callForMember,
  callForName,
  callForPath,
  isIgnored,
  renamedElsewhere,
  respelled,
  squashed,
} from "./table";

/** Python's own words, which are syntax to the translator and so are not in its table. */
const WORDS = new Map([
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
  ["self", "this"],
  ["len", "x.length, or x.size for a Map or a Set"],
  ["enumerate", "[...items].entries()"],
  ["isinstance", 'x instanceof NDArray, or typeof x === "number"'],
  ["pass", "nothing: an empty block is {}"],
  ["nan", "NaN"],
  ["inf", "Infinity"],
  ["assert", 'check("what is claimed", condition)'],
]);

/** The usual short names of Python's modules. */
const MODULES = new Map([
  ["np", "numpy"],
  ["pd", "pandas"],
  ["plt", "matplotlib.pyplot"],
  ["sm", "statsmodels.api"],
  ["sns", "seaborn"],
  ["sp", "scipy"],
  ["Math", "math"],
]);

const PACKAGES = new Map([
  ["tf", 'import * as tf from "@tensorflow/tfjs-node";'],
  ["pl", 'import pl from "nodejs-polars";'],
  ["dfd", 'import * as dfd from "danfojs-node";'],
  ["fs", 'import * as fs from "node:fs";'],
  ["path", 'import * as path from "node:path";'],
]);

export const importOf = (names: string[]): string =>
  `import { ${names.join(", ")} } from "psetbook";`;

const MODULE_NAMES: [module: RegExp, names: string[]][] = [
  [/^numpy/, ["np"]],
  [/^(matplotlib|pylab|seaborn)/, ["plt"]],
  [/^pandas/, ["DataFrame", "Series", "readCsv"]],
  [/^scipy/, ["stats", "minimize"]],
  [/^(sklearn|statsmodels)/, ["LinearRegression", "trainTestSplit"]],
  [/^random$/, ["random"]],
];

/** Undefined if it is no module of Python's that is known here. */
export function adviceForModule(module: string): string | undefined {
  if (module === "math") return "Math needs no import. Write Math.sqrt(x) or Math.PI.";
  if (/^(torch|tensorflow|keras)/.test(module))
    return 'Write import * as tf from "@tensorflow/tfjs-node";';
  const [, names] = MODULE_NAMES.find(([pattern]) => pattern.test(module)) ?? [];
  return names ? `Write ${importOf(names)}` : adviceWithoutEntry(module);
}

export function pythonPathOf(written: string): string {
  return written.replace(/^\w+/, (first) => MODULES.get(first) ?? first);
}

/** The library's names in a piece of code. */
export function importsFor(code: string): string[] {
  const names = code.match(/(?<![.\w])\w+(?=[.(])/g) ?? [];
  return [...new Set(names.filter((name) => Object.hasOwn(library(), name)))];
}

/** Our code for a Python name, which may be a path such as `pd.read_csv`. */
export function oursFor(written: string): string | undefined {
  const last = written.replace(/^(pd|sns)\./, "");
  if (last !== written && Object.hasOwn(library(), last))
    return `${/^[A-Z]/.test(last) ? "new " : ""}${last}(…)`;
  const similar = last.includes("_") ? respelled(last, libraryNames()) : undefined;
  if (!similar && written.includes(".")) return callForPath(pythonPathOf(written));
  return WORDS.get(written) ?? (similar ? `${similar}(…)` : callForName(written));
}

/** For a function or a class that neither the library nor the table has. */
export function notInLibrary(name: string, module = ""): string {
  return `${alternatives(name, libraryNames())} ${whereToLook(module)}`.trim();
}

/** For a name that is imported from psetbook, which does not have it. */
export function adviceForExport(name: string): string | undefined {
  const ours = oursFor(name);
  const names = importsFor(ours ?? "");
  if (names.length > 0) return `Write ${importOf(names)}`;
  return adviceWithoutEntry(name) ?? (ours && `Write ${ours}, which needs no import.`);
}

/** `path` is the name with the members that follow it. */
export function adviceForName(path: string[], earlierNames: string[]): string | undefined {
  const [name] = path;
  if (Object.hasOwn(library(), name)) return `Import it: ${importOf([name])}`;
  if (PACKAGES.has(name)) return `Import it: ${PACKAGES.get(name)}`;
  // The table may have one case of such a call, as it has the binomial family of sm.GLM.
  const general = adviceWithoutEntry(path.join("."));
  if (general) return general;
  const ours = path
    .map((_, k) => path.slice(0, path.length - k).join("."))
    .map(oursFor)
    .find(Boolean);
  if (!ours) {
    const ofModule = path.length > 1 && adviceForModule(pythonPathOf(name));
    if (ofModule && /^(pd|sns|scipy|sklearn|sm)$/.test(name))
      return `psetbook has no direct counterpart of ${path.join(".")}. ${notInLibrary(path.at(-1)!, name)}`;
    if (ofModule) return ofModule;
    // The compiler sees only the earlier cells' names that this cell mentions, so it cannot guess.
    const near = earlierNames.find(
      (each) => distance(squashed(each), squashed(name)) <= name.length / 5,
    );
    return near && near !== name ? `Did you mean '${near}'?` : undefined;
  }
  const missing = importsFor(ours).filter((each) => !earlierNames.includes(each));
  return `Write ${ours}${missing.length > 0 ? `, after ${importOf(missing)}` : "."}`;
}

/** `owners` are the kinds that `self` may be in the table, and `members` are the names that it has. */
export function adviceForMember(
  self: string,
  name: string,
  owners: string[],
  members: string[],
): string | undefined {
  const similar = respelled(name, members);
  const ours = similar
    ? `${self}.${similar}`
    : (codeWithoutEntry(self, name, members) ??
      callForMember([...owners, pythonPathOf(self)], name, self));
  if (ours) return `Write ${ours}.`;
  return isIgnored(pythonPathOf(self), name)
    ? "It is not needed here, so leave it out."
    : undefined;
}

export function adviceForOption(
  callee: string,
  name: string,
  options: string[],
): string | undefined {
  const ours = options.includes(name) ? name : respelled(name, options);
  return ours
    ? `Write { ${ours}: … }.`
    : (optionWithoutEntry(callee, name, options) ??
        adviceForKeyword(callee, name) ??
        renamedElsewhere(name, options));
}
