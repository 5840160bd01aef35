// Fills in our side of a table entry. entry.ts in python-names describes the notation.
import ts from "@tslab/typescript-for-tslab";
import type { Program } from "../infer/program";

export interface Filling {
  /** The code of each parameter that was given. */
  codes: Map<string, string>;
  /** The keyword-only parameters that were given, in the order of the call. */
  keywords: string[];
}

const parsed = new Map<string, ts.SourceFile>();

function descendants(node: ts.Node): ts.Node[] {
  const nodes = [node];
  for (const next of nodes) next.forEachChild((child) => void nodes.push(child));
  return nodes;
}

const isParameter = (node: ts.Node): node is ts.Identifier =>
  ts.isIdentifier(node) && /^\$\w/.test(node.text);

export function camelCase(name: string): string {
  return name.replace(/(?<=[^_])_([a-z\d])/gi, (_, letter) => letter.toUpperCase());
}

function isFree(name: ts.Identifier): boolean {
  const { parent } = name;
  return !(
    (ts.isPropertyAccessExpression(parent) || ts.isPropertyAssignment(parent)) &&
    parent.name === name
  );
}

function needsBrackets(node: ts.Node): boolean {
  const isTight =
    ts.isLeftHandSideExpression(node) &&
    !ts.isObjectLiteralExpression(node) &&
    !ts.isNumericLiteral(node);
  return !isTight;
}

/** The code, and the parameters in the order in which it evaluates them. */
export function fill(
  program: Program,
  template: string,
  { codes, keywords }: Filling,
): { code: string; order: string[] } {
  if (template === "") return { code: "", order: [] };
  if (!parsed.has(template))
    parsed.set(
      template,
      ts.createSourceFile("entry.ts", `(${template})`, ts.ScriptTarget.Latest, true),
    );
  const file = parsed.get(template)!;
  const root = (
    (file.statements[0] as ts.ExpressionStatement).expression as ts.ParenthesizedExpression
  ).expression;
  const nodes = descendants(root);
  const named = nodes.filter(isParameter).map(({ text }) => text.slice(1));
  const others = keywords.filter((name) => !named.includes(name));
  const order: string[] = [];

  // The template's own variables must not hide the course's.
  const inside = nodes.filter(ts.isArrowFunction).flatMap(descendants).filter(isParameter);
  const taken = new Set(
    inside.flatMap(({ text }) => codes.get(text.slice(1))?.match(/[\w$]+/g) ?? []),
  );
  const own = new Map<string, string>();
  for (const node of nodes) {
    if (!(ts.isParameter(node) || ts.isBindingElement(node)) || !ts.isIdentifier(node.name))
      continue;
    let name = node.name.text;
    while (taken.has(name)) name += "_";
    own.set(node.name.text, name);
  }

  function isOmitted(item: ts.Node): boolean {
    const all = descendants(item);
    const used = all.filter(isParameter).map(({ text }) => text.slice(1));
    return (
      used.length > 0 &&
      !all.some(ts.isObjectLiteralExpression) &&
      used.every((name) => !codes.get(name) && name !== "keywords")
    );
  }
  function otherKeywords(): string {
    order.push(...others);
    return others
      .map((name) =>
        camelCase(name) === codes.get(name)
          ? camelCase(name)
          : `${camelCase(name)}: ${codes.get(name)}`,
      )
      .join(", ");
  }
  function property(node: ts.ObjectLiteralElementLike): string {
    if (isOmitted(node)) return "";
    if (node.getText() === "...$keywords") return otherKeywords();
    return text(node)
      .replace(/^\w+: \{\}$/, "")
      .replace(/^(\w+): \1$/, "$1");
  }
  function text(node: ts.Node): string {
    if (isParameter(node)) {
      const name = node.text.slice(1);
      if (name === "keywords") return `{${otherKeywords()}}`;
      order.push(name);
      const code = codes.get(name) ?? "undefined";
      return /^\d/.test(code) && ts.isPropertyAccessExpression(node.parent) ? `(${code})` : code;
    }
    if (ts.isIdentifier(node) && isFree(node)) {
      const isGlobal = node.text in globalThis || /^(require|const|Record)$/.test(node.text);
      return own.get(node.text) ?? (isGlobal ? node.text : program.library(node.text));
    }
    if (ts.isObjectLiteralExpression(node))
      return `{${node.properties.map(property).filter(Boolean).join(", ")}}`;
    if ((ts.isCallExpression(node) || ts.isNewExpression(node)) && node.arguments) {
      const start = `${ts.isNewExpression(node) ? "new " : ""}${text(node.expression)}`;
      const types = node.typeArguments ? `<${node.typeArguments.map(text).join(", ")}>` : "";
      const isEmptyRest = (item: ts.Node): boolean =>
        isParameter(item) && codes.get(item.text.slice(1)) === "";
      const items = node.arguments
        .filter((item) => !isEmptyRest(item))
        .map((item) => (isOmitted(item) ? "undefined" : text(item)));
      while (items.at(-1) === "undefined" || items.at(-1) === "{}") items.pop();
      return `${start}${types}(${items.join(", ")})`;
    }
    let [result, position] = ["", node.getStart()];
    node.forEachChild((child) => {
      result += file.text.slice(position, child.getStart()) + text(child);
      position = child.end;
    });
    return result + file.text.slice(position, node.end);
  }

  const code = text(root);
  return { code: needsBrackets(root) ? `(${code})` : code, order };
}
