// A kind as a TypeScript type, and in the words of a reason.
import { CLASSES } from "../../python-names/index";
import { isNumber, type Kind } from "../../python-names/kinds";
import { itemOf } from "../infer/join";
import type { Class, Program } from "../infer/program";

const PLAIN: Record<string, string> = { bool: "boolean", str: "string" };

/** A type that the table names, with the imports that it needs. */
function libraryType(program: Program, type: string): string {
  for (const [name] of type.matchAll(/(?<![.\w"])([A-Z]\w*|np\b)/g))
    if (!(name in globalThis) && !/^(Record|Partial|Iterable|ReturnType|InstanceType)$/.test(name))
      program.library(name);
  return type;
}

export function typeOf(program: Program, kind: Kind): string {
  const { is, of = [], origins = [] } = kind;
  const inner = (item: Kind): string => typeOf(program, item);
  if (kind.isGuess) return "any";
  if (isNumber(kind)) return "number";
  if (Object.hasOwn(PLAIN, is)) return PLAIN[is];
  switch (is) {
    case "array":
      return program.library("NDArray");
    case "list":
      return `${inner(of[0])}[]`;
    case "tuple":
      return new Set(of.map(inner)).size > 1
        ? `[${of.map(inner).join(", ")}]`
        : `${inner(itemOf(kind))}[]`;
    case "iterator":
      return `Iterable<${inner(of[0])}>`;
    case "set":
      return `Set<${inner(of[0])}>`;
    case "map":
      return `Map<${inner(of[0])}, ${inner(of[1])}>`;
    case "record":
      return `Record<string, ${inner(of[0])}>`;
    case "instance": {
      const [{ node }] = origins as Class[];
      const isVisible = origins.length === 1 && !program.facts.has(node, "hidden");
      return isVisible ? program.nameFor(node.name) : "any";
    }
    default:
      return libraryType(program, CLASSES.get(is)?.type ?? "any");
  }
}

const WORDS: Record<string, string> = {
  int: "an integer",
  float: "a number",
  bool: "a boolean",
  str: "a string",
  None: "None",
  numeric: "a number or array",
  record: "a dictionary",
  map: "a dictionary",
  instance: "an object",
  path: "a module",
  never: "a missing value",
  unknown: "a value of unknown type",
};

export function describe({ is, of = [] }: Kind): string {
  if (is === "either") return of.map(describe).join(" or ");
  if (Object.hasOwn(WORDS, is)) return WORDS[is];
  return `${/^[aeiou]/i.test(is) ? "an" : "a"} ${is}`;
}
