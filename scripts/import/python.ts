// Python as a syntax tree. The parser goes on past errors, which a starter's gaps often are.
import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";

export interface PythonNode {
  type: string;
  text: string;
  from: number;
  to: number;
  children: PythonNode[];
}

export function parsePython(code: string): PythonNode {
  function convert(node: SyntaxNode): PythonNode {
    const { name: type, from, to } = node;
    const children = [];
    for (let child = node.firstChild; child; child = child.nextSibling)
      children.push(convert(child));
    return { type, text: code.slice(from, to), from, to, children };
  }
  return convert(parser.parse(code).topNode);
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

/** What stands between a string's quotes. Only the escapes of quotes and backslashes are read. */
export function stringValue({ text }: PythonNode): string {
  const [, prefix, , inside] = /^(\w*)("""|'''|"|')([^]*?)\2?$/.exec(text) ?? ["", "", "", text];
  return /r/i.test(prefix) ? inside : inside.replace(/\\([\\'"])/g, "$1");
}

export interface Definition {
  name: string;
  isClass: boolean;
  decorators: string[];
  node: PythonNode;
}

/** The functions and classes directly in a cell or a body. Of two with one name, the last counts. */
export function definitionsIn(parent: PythonNode | undefined): Definition[] {
  const all = (parent?.children ?? []).flatMap((statement) => {
    const isDecorated = statement.type === "DecoratedStatement";
    const node = isDecorated ? statement.children.at(-1)! : statement;
    const name = childOf(node, "VariableName")?.text;
    if (!name || !/^(Function|Class)Definition$/.test(node.type)) return [];
    const decorators = isDecorated
      ? statement.children.slice(0, -1).map(({ text }) => text.trim())
      : [];
    const isAccessor = decorators.some((decorator) => /\.(setter|deleter)$/.test(decorator));
    return isAccessor ? [] : [{ name, isClass: node.type === "ClassDefinition", decorators, node }];
  });
  return [...new Map(all.map((definition) => [definition.name, definition])).values()];
}

const GAP_MARK =
  /YOUR[ _](CODE|SOLUTION|ANSWER|IMPLEMENTATION)|CODE HERE|TODO|FIXME|NotImplemented|BEGIN SOLUTION|FILL (IN|ME)|<GRADED>/i;

/** Whether the course has left something here for the student to write. */
export function hasGap(root: PythonNode): boolean {
  return nodesUnder(root).some(({ type, text, children }) => {
    if (type === "Comment" || type === "RaiseStatement") return GAP_MARK.test(text);
    if (/^(Expression|Assign|Return)Statement$/.test(type))
      return children.at(-1)?.type === "Ellipsis";
    return (
      type === "FunctionDefinition" && childOf(children.at(-1)!, "PassStatement") !== undefined
    );
  });
}
