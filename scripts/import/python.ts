// Python as a syntax tree. The parser goes on past errors, which a starter's placeholders often are.
import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";

export interface PythonNode {
  type: string;
  text: string;
  from: number;
  to: number;
  children: PythonNode[];
}

/** A deeper node is taken for a syntax error, so that no walk over the tree overflows the stack. */
const MAX_DEPTH = 200;

export function parsePython(code: string): PythonNode {
  function convert(node: SyntaxNode, depth: number): PythonNode {
    const { name: type, from, to } = node;
    if (depth > MAX_DEPTH) return { type: "⚠", text: code.slice(from, to), from, to, children: [] };
    const children = [];
    for (let child = node.firstChild; child; child = child.nextSibling)
      children.push(convert(child, depth + 1));
    return { type, text: code.slice(from, to), from, to, children };
  }
  return convert(parser.parse(code).topNode, 0);
}

export function nodesUnder(root: PythonNode): PythonNode[] {
  const nodes = [root];
  for (const node of nodes) for (const child of node.children) nodes.push(child);
  return nodes;
}

export function childOf(node: PythonNode, type: string): PythonNode | undefined {
  return node.children.find((child) => child.type === type);
}

export function namesIn(root: PythonNode): string[] {
  return nodesUnder(root)
    .filter(({ type }) => type === "VariableName")
    .map(({ text }) => text);
}

/** The items between the brackets of a list of parameters or arguments, each as its nodes. */
export function itemsOf(list: PythonNode | undefined): PythonNode[][] {
  const items: PythonNode[][] = [[]];
  for (const node of list?.children ?? []) {
    if (node.type === ",") items.push([]);
    else if (!["(", ")", "Comment"].includes(node.type)) items.at(-1)!.push(node);
  }
  return items.filter((item) => item.length > 0);
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "\n": "" };

/** The text between a string's quotes, with the common escapes read. */
export function stringValue({ text }: PythonNode): string {
  const [, prefix, , inside] = /^(\w*)("""|'''|"|')([^]*?)\2?$/.exec(text) ?? ["", "", "", text];
  if (/r/i.test(prefix)) return inside;
  return inside.replace(/\\([\\'"nt\n])/g, (_, letter) => ESCAPES[letter] ?? letter);
}

/** Removes the indentation that all the lines share. */
export function dedented(text: string): string {
  const lines = text.split("\n");
  const margin = lines
    .filter((line) => line.trim())
    .reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  return lines.map((line) => line.slice(margin)).join("\n");
}

/** The statements of a function or an `if`, as code of their own. */
export function bodyOf(statement: PythonNode): string {
  const body = childOf(statement, "Body")?.text.slice(1) ?? "";
  const [, margin = ""] = /^([ \t]*)[^\s#]/m.exec(body) ?? [];
  const lines = body
    .split("\n")
    .map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
  return lines.join("\n").trim();
}

/** The dotted names of the modules that some code may import. */
export function importedNames(tree: PythonNode): string[] {
  const statements = nodesUnder(tree).filter(({ type }) => type === "ImportStatement");
  return statements.flatMap(({ text }) => {
    const [, from, list = ""] = /^(?:from\s+(\S+)\s+)?import\b([^]*)/.exec(text) ?? [];
    const names = list
      .replace(/#.*|\s+as\s+\w+|[()\\]/g, "")
      .split(",")
      .map((name) => name.trim())
      .filter((name) => /^[\w.]+$/.test(name));
    if (!from) return names;
    return [from, ...names.map((name) => (from.endsWith(".") ? from + name : `${from}.${name}`))];
  });
}
