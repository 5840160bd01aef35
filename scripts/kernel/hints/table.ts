// Reads the table of Python's names, which is loaded only when a cell has failed.
import ts from "@tslab/typescript-for-tslab";
import { lazy } from "../../../lib/core/lazy";
import type { Arguments, Entry } from "../../python-names/entry";
import type { Kind } from "../../python-names/kinds";
import { nameOf, type Parameter, parametersOf } from "../../python-names/signature";
import { nodesAt, parseModule } from "../compiler";

const table = lazy((): typeof import("../../python-names") => module.require("../../python-names"));

const MAX_LENGTHS = [90, 30];

/** Python's and our spelling of a name are often the same but for case and underscores. */
export const squashed = (name: string): string => name.replaceAll("_", "").toLowerCase();

export function respelled(name: string, candidates: string[]): string | undefined {
  return candidates.find((each) => each !== name && squashed(each) === squashed(name));
}

/** A student may already have put a name in camel case, or left off scikit-learn's last underscore. */
function pythonSpellings(name: string): string[] {
  const snake = name.replace(/(?<=[a-z\d])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return [...new Set([name, snake, `${snake}_`])];
}

/** An entry's template for a call with its required parameters, and perhaps one keyword's value. */
function templateOf(
  [python, ours, , details]: Entry,
  keyword?: string,
  value?: Kind,
): string | undefined {
  const parameters = parametersOf(python) ?? [];
  const isGiven = ({ name, optional, isRest }: Parameter): boolean =>
    !optional || isRest || name === keyword;
  const args: Arguments = { self: { code: "$self", kind: { is: "unknown" } } };
  for (const { name, kind } of parameters.filter(isGiven))
    args[name] = { code: `$${name}`, kind: (name === keyword && value) || kind };
  let template: string | null | undefined;
  try {
    template = details?.hint ?? (typeof ours === "function" ? ours(args, {}) : ours);
  } catch {
    // A template may depend on the arguments' values, which a hint does not have.
    return undefined;
  }
  for (const { name, fallback } of parameters.filter((each) => !isGiven(each))) {
    const omitted = new RegExp(`(, |(?<=\\(|\\{ ))(\\w+: )?\\$${name}\\b(?=[,)]| })`, "g");
    if (fallback === "null") continue;
    template = fallback
      ? template?.replaceAll(`$${name}`, fallback)
      : template?.replace(omitted, "");
  }
  return template
    ?.replace(/(, )?(\.\.\.)?\$keywords/, "")
    .replace(/\{ ?, /g, "{ ")
    .replace(/(, )?\{ *\}(?=\))/, "");
}

const shown = (template: string, self: string): string =>
  template.replace(/\$(\w+)/g, (_, name) => (name === "self" ? self : name));

/** What to write for the first of these entries, and for the second if that is short too. */
function callsFor(entries: Entry[], self = "x"): string | undefined {
  const called = entries.filter(([python]) => python.includes("("));
  const templates = (called.length > 0 ? called : entries)
    .flatMap((entry) => templateOf(entry) || [])
    .filter((template) => !/^(\$\w+|null)$/.test(template) && template.length <= MAX_LENGTHS[0]);
  return (
    [...new Set(templates)]
      .filter(({ length }, k) => length <= MAX_LENGTHS[k])
      .map((template) => shown(template, self))
      .join(" or ") || undefined
  );
}

/** For a full name, such as "pandas.read_csv". */
export function callForPath(path: string): string | undefined {
  const spellings = pythonSpellings(path.split(".").at(-1)!);
  return callsFor(
    spellings.flatMap((each) => table().entriesFor(path.replace(/\w+$/, () => each))),
  );
}

/** For a name from any module, such as "train_test_split". */
export function callForName(name: string): string | undefined {
  const isInModule = (path: string): boolean =>
    pythonSpellings(name).some((each) => path.endsWith(`.${each}`)) &&
    /^(numpy|scipy|sklearn|pandas|statsmodels|math)\./.test(path);
  const builtIn = callForPath(`builtins.${name}`);
  return (
    builtIn ??
    callsFor(
      table()
        .ENTRIES.filter(([python]) => isInModule(nameOf(python)))
        .slice(0, 1),
    )
  );
}

/** For a member of one of these kinds, or modules. */
export function callForMember(owners: string[], name: string, self: string): string | undefined {
  const { entriesFor, membersFor } = table();
  const entries = owners.flatMap((owner) =>
    pythonSpellings(name).flatMap((each) => [
      ...membersFor(owner, each),
      ...entriesFor(`${owner}.${each}`),
    ]),
  );
  return callsFor(entries, self);
}

/** Whether the translator leaves out this call, as it does np.set_printoptions. */
export function isIgnored(module: string, name: string): boolean {
  return pythonSpellings(name)
    .flatMap((each) => table().entriesFor(`${module}.${each}`))
    .some(([, ours]) => ours === "");
}

/** A keyword, such as `cv`, that other calls rename to one of these options. */
export function renamedElsewhere(keyword: string, options: string[]): string | undefined {
  for (const name of pythonSpellings(keyword)) {
    const renaming = new RegExp(`(\\w+): \\$${name.replaceAll("$", "\\$")}(?=,| })`);
    const ours = table()
      .ENTRIES.filter(([python]) => python.includes(name))
      .map((entry) => renaming.exec(templateOf(entry, name) ?? "")?.[1])
      .find((each) => each && options.includes(each));
    if (ours) return `Write { ${ours}: … }.`;
  }
  return undefined;
}

/** The values that a parameter is limited to. Undefined if it takes a whole type. */
function valuesOf(kind: Kind): Kind[] | undefined {
  const choices = kind.is === "either" ? kind.of! : [kind];
  const isLimited = choices.every(({ is, literal }) => is === "None" || literal !== undefined);
  return isLimited ? choices : undefined;
}

/** What became of a keyword of the Python call that our function or class `callee` stands for. */
export function adviceForKeyword(callee: string, keyword: string): string | undefined {
  const callsOurs = new RegExp(`(?<![\\w$])${callee.replaceAll("$", "\\$")}\\(`);
  let isDropped = false;
  // Leaving out penalty="l1" or penalty=None would fit another model than the one that was meant.
  const cases = new Set<string>();
  for (const entry of table().ENTRIES) {
    const parameter = parametersOf(entry[0])?.find(
      ({ name }) => squashed(name) === squashed(keyword),
    );
    if (!parameter) continue;
    const template = templateOf(entry, parameter.name) ?? "";
    const isSameName = squashed(nameOf(entry[0]).split(".").at(-1)!) === squashed(callee);
    if (!isSameName && !callsOurs.test(template)) continue;
    const at = template.search(new RegExp(`\\$${parameter.name}\\b`));
    if (at >= 0) {
      const property = nodesAt(parseModule("hint.ts", template), at).findLast(
        ts.isPropertyAssignment,
      );
      // An option that keeps its name was only put in the wrong place, which the whole call shows.
      const isRenamed = property && property.name.getText() !== keyword;
      const option = isRenamed && property.getText().replace(/^(\w+): \$\w+$/, "$1: …");
      return `Write ${shown(option ? `{ ${option} }` : template, "x")}.`;
    }
    if (!parameter.isDropped) continue;
    const values = valuesOf(parameter.kind);
    if (!values) isDropped = true;
    const byFix = Map.groupBy(values ?? [], (value) => {
      const own = templateOf(entry, parameter.name, value) ?? "";
      const isDefault = parameter.optional && own === templateOf(entry);
      return isDefault ? "leave it out" : `write ${shown(own, "x")}`;
    });
    for (const [fix, alike] of byFix)
      cases.add(
        `For ${alike.map(({ literal }) => JSON.stringify(literal ?? null)).join(" or ")}, ${fix}.`,
      );
  }
  if (cases.size > 0) return `${[...cases].join(" ")} No other value is supported.`;
  return isDropped ? "It is not needed here, so leave it out." : undefined;
}
