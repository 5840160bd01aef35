// The kinds that annotations and docstrings state. They become the TypeScript types, so a caller
// that passes something else gets a type error rather than a wrong result.
import { arrayKind } from "../../python-names/array-kinds";
import { CLASSES } from "../../python-names/index";
import { kind, type Kind } from "../../python-names/kinds";
import { type Expr, plainText } from "../parse/tree";
import { listOf, NEVER } from "./join";

export const GUESS: Kind = { is: "numeric", isGuess: true };
const PLAIN: Record<string, string> = {
  int: "int",
  float: "number",
  str: "str",
  bool: "bool",
  ndarray: "array",
  array: "array",
  NDArray: "array",
  ArrayLike: "array",
};

export function annotatedKind(node: Expr | undefined): Kind | undefined {
  if (!node) return undefined;
  const name = (plainText(node) ?? (node.type === "subscript" ? node.object : node).text)
    .split(".")
    .at(-1)!;
  if (Object.hasOwn(PLAIN, name)) return kind(PLAIN[name]);
  if (CLASSES.has(name)) return { is: name };
  if (node.type !== "subscript") return undefined;
  const of = node.indices.map(annotatedKind);
  if (!of.every((item) => item !== undefined)) return undefined;
  if (name === "Optional") return { ...of[0], optional: true };
  if (/^(list|sequence)$/i.test(name)) return listOf(of[0]);
  return /^tuple$/i.test(name) ? { is: "tuple", of } : undefined;
}

function rankIn(description: string): number | undefined {
  const axes = /\b([1-4])[- ]?d(imensional)?\b/i.exec(description);
  if (axes) return Number(axes[1]);
  const shapes = [
    ...description.matchAll(
      /(?:shape|size|dimensions?|matrix|vector|array)\W{0,4}(?:of |is )?[([]([^()[\]]{1,40})[)\]]/gi,
    ),
  ];
  const ranks = new Set(
    shapes.map(([, sizes]) =>
      sizes.includes("...")
        ? undefined
        : sizes.split(/,| x |×/).filter((size) => size.trim()).length,
    ),
  );
  if (ranks.size > 0) return ranks.size === 1 ? [...ranks][0] : undefined;
  return /\bmatrix\b/i.test(description) && !/\bvector\b/i.test(description) ? 2 : undefined;
}

/** The earliest word that names a type decides. */
const WORDS: [RegExp, string][] = [
  [/\b(array|ndarray|array_like|matrix|vector|shape)\b/i, "array"],
  [/\bdata ?frame\b/i, "DataFrame"],
  [/\b(int|integer|number of)\b/i, "int"],
  [/\b(scalar|float|(single|real|a) number(?! of))\b/i, "number"],
  [/^\W*(a|the) (non-?negative )?(loss|cost)\W*$/i, "number"],
  [/\b(str|string)\b/i, "str"],
  [/\b(bool|boolean)\b/i, "bool"],
  [/^\W*(a )?list\b/i, "list"],
  [/\b(list|tuple|dict|dictionary|function|func|callable|tensor|object|set)\b/i, ""],
];

function describedKind(description: string): Kind | undefined {
  const found = WORDS.map(([words, name]) => ({ at: description.search(words), name })).filter(
    ({ at }) => at >= 0,
  );
  const { name } = found.sort((a, b) => a.at - b.at)[0] ?? {};
  if (!name) return undefined;
  const isArray = found.some((one) => one.name === "array");
  if (name === "list") {
    const holdsNumbers =
      !isArray &&
      /\bscalars?\b/i.test(description) &&
      !/\b(lists|tuples?|pairs?|arrays|vectors)\b/i.test(description);
    return /\bor\b/.test(description) ? undefined : listOf(holdsNumbers ? kind("number") : GUESS);
  }
  if (
    isArray &&
    /\bscalar,? or\b|\bor (a )?(scalar|float|number)\b|\b(scalar|float|number) or\b/i.test(
      description,
    )
  )
    return kind("numeric");
  const describesEntries = /^\W*\w+ (numpy |np\.)?(array|vector|matrix)/i.test(description);
  return name === "array" || describesEntries ? arrayKind(rankIn(description)) : kind(name);
}

const ITEM = /^\s*(?:[-*]\s+|:param\s+|@param\s+)?`?(\w+(?:, \w+)*)`?\s*(?::|--?\s|\(|=\s)(.*)$/;
const HEADING =
  /^\s*:?(returns?|outputs?|args|arguments|parameters|inputs?|instructions|notes?|hints?|examples?|raises)\b[^:]{0,30}(:|$)/i;
const UNNAMED_RESULT = /^\s*:?returns?:?\s*\n?(?:\s*-+\n)?(.+(?:\n.+)?)/gim;

interface Item {
  names: string[];
  description: string;
  isResult: boolean;
}

function itemsOf(doc: string): Item[] {
  const items: Item[] = [];
  let isResult = false;
  let open: Item | undefined;
  for (const line of doc.split(">>>")[0].split("\n")) {
    const [heading, word] = HEADING.exec(line) ?? [];
    const [, names, description] = ITEM.exec(heading ? line.slice(heading.length) : line) ?? [];
    if (heading) isResult = /^(return|output)/i.test(word!);
    if (heading || !line.trim()) open = undefined;
    if (names) items.push((open = { names: names.split(", "), description, isResult }));
    else if (open) open.description += ` ${line.trim()}`;
  }
  return items;
}

export function documentedKind(doc: string, name: string): Kind | undefined {
  const item = itemsOf(doc).find(({ names }) => names.includes(name));
  return item && describedKind(item.description);
}

/** "never" where the docstring does not say. */
export function documentedResult(doc: string): Kind {
  const of = itemsOf(doc)
    .filter(({ isResult }) => isResult)
    .flatMap(({ names, description }) => names.map(() => describedKind(description) ?? GUESS));
  // One result is often described without a name. The summary may start with "Return" too.
  const [, unnamed] = [...doc.split(">>>")[0].matchAll(UNNAMED_RESULT)].at(-1) ?? [];
  if (of.length === 0 && unnamed && !/\b(and|or|tuple|both)\b|\n/.test(unnamed.trim()))
    return describedKind(unnamed) ?? NEVER;
  return of.length > 1 ? { is: "tuple", of } : (of[0] ?? NEVER);
}
