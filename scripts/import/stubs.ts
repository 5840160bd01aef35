// A Python function or class as a TypeScript stub: its name, its parameters and its docstring.
import ts from "typescript";
import { marker } from "../learner/stubs";
import { indent } from "../report";
import {
  childOf,
  type Definition,
  definitionsIn,
  itemsOf,
  type PythonNode,
  stringValue,
} from "./python";

/** Not reserved words, but a cell cannot declare them either. */
const TAKEN =
  /^(arguments|await|eval|exports|globalThis|module|require|undefined|unanswered|Object|Promise)$/;
const TAKEN_IN_CLASS = /^(constructor|prototype)$/;

function isReserved(name: string, isClass: boolean): boolean {
  const kind = ts.createScanner(ts.ScriptTarget.Latest, false, undefined, name).scan();
  // A class is also a type, and so cannot be named as `number` or `object` is.
  const last = isClass ? ts.SyntaxKind.LastKeyword : ts.SyntaxKind.LastFutureReservedWord;
  return TAKEN.test(name) || (kind >= ts.SyntaxKind.FirstReservedWord && kind <= last);
}

/** As Python's own custom has it, `new` becomes `new_`. */
function allowedName(name: string, others: string[], isClass = false): string {
  let allowed = name;
  while (isReserved(allowed, isClass) || (allowed !== name && others.includes(allowed)))
    allowed += "_";
  return allowed;
}

function docComment(node: PythonNode): string {
  const first = childOf(node, "Body")?.children.find(
    ({ type }) => type !== ":" && type !== "Comment",
  );
  const [literal] = first?.type === "ExpressionStatement" ? first.children : [];
  if (literal?.type !== "String") return "";
  const [opening, ...rest] = stringValue(literal).replaceAll("*/", "*\\/").split("\n");
  const margin = Math.min(...rest.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  const text = [opening, ...rest.map((line) => line.slice(margin))].join("\n").trim();
  // tslab gives these tags a meaning in a cell's first comment.
  const lines = text.replace(/@(module|jsx)\b/g, "@ $1").split("\n");
  if (lines.length === 1) return text && `/** ${lines[0]} */\n`;
  return `/**\n${lines.map((line) => ` * ${line}`.trimEnd()).join("\n")}\n */\n`;
}

/** A default that means the same in both languages. Any other is left to the student. */
function defaultOf(nodes: PythonNode[]): string {
  const text = nodes.map((node) => node.text).join("");
  const words: Record<string, string> = { True: "true", False: "false", None: "null" };
  if (Object.hasOwn(words, text)) return words[text];
  if (/^-?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text)) return text;
  if (/^("[^"\\\n]*"|'[^'\\\n]*')$/.test(text)) return JSON.stringify(text.slice(1, -1));
  return `undefined /* ${text.replace(/\s+/g, " ").replaceAll("*/", "* /")} */`;
}

function parameters(node: PythonNode, skipsFirst: boolean): string {
  const items = itemsOf(childOf(node, "ParamList"))
    .map((item) => ({ item, name: item.find(({ type }) => type === "VariableName")?.text }))
    .filter(({ name }, k, all) => name && all.findIndex((other) => other.name === name) === k);
  const names = items.map(({ name }) => name!);
  if (skipsFirst && items[0]?.item[0].type === "VariableName") items.shift();
  const declared = items.map(({ item, name: given }, k) => {
    const name = allowedName(given!, names);
    const equals = item.findIndex(({ type }) => type === "AssignOp");
    if (item[0].type === "**") return `${name}: Record<string, any> = {}`;
    if (item[0].type === "*")
      return k === items.length - 1 ? `...${name}: any[]` : `${name}: any[] = []`;
    return equals < 0 ? `${name}: any` : `${name}: any = ${defaultOf(item.slice(equals + 1))}`;
  });
  const line = declared.join(", ");
  return line.length <= 60 ? `(${line})` : `(\n${indent(declared.join(",\n"), 2)}\n)`;
}

function methodStub(owner: string, { name, node, decorators }: Definition): string {
  const isPlain = decorators.includes("@staticmethod");
  const isStatic = isPlain || decorators.includes("@classmethod");
  const list = parameters(node, !isPlain);
  if (name === "__init__")
    return `${docComment(node)}constructor${list} {\n  ${marker(`${owner}.constructor`)};\n}`;
  const isTaken =
    TAKEN_IN_CLASS.test(name) || (isStatic && /^(name|length|caller|arguments)$/.test(name));
  const own = isTaken ? `${name}_` : name;
  const kind = isStatic
    ? "static "
    : decorators.includes("@property") && list === "()"
      ? "get "
      : "";
  return `${docComment(node)}${kind}${own}${list}: any {\n  return ${marker(`${owner}.${own}`)};\n}`;
}

export function methodsOf({ node }: Definition): Definition[] {
  return definitionsIn(childOf(node, "Body")).filter(({ isClass }) => !isClass);
}

export function stubsOf(definitions: Definition[]): string[] {
  const names = definitions.map(({ name }) => name);
  return definitions.map((definition) => {
    const { node, isClass } = definition;
    const name = allowedName(definition.name, names, isClass);
    if (!isClass)
      return `${docComment(node)}function ${name}${parameters(node, false)}: any {\n  return ${marker(name)};\n}`;
    const methods = methodsOf(definition).map((method) => indent(methodStub(name, method), 2));
    return `${docComment(node)}class ${name} {\n${methods.join("\n\n")}\n}`;
  });
}
