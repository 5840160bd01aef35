// Where a notebook's code asks for checks, whether or not they ran.
import ts from "typescript";
import { type Cell, type Notebook, sourceOf } from "../notebook/notebook";
import { declaredBy, nodesIn, parse } from "../notebook/syntax";

const CHECK = /^check(Close|Equal)?$/;

function callsCheck(node: ts.Node): boolean {
  if (!ts.isCallExpression(node)) return false;
  const callee = ts.isPropertyAccessExpression(node.expression)
    ? node.expression.name
    : node.expression;
  return ts.isIdentifier(callee) && CHECK.test(callee.text);
}

/** The cells with checks of their own. Those in a function that another cell calls are that cell's. */
export function checkingCells({ cells }: Notebook): Set<Cell> {
  const code = cells
    .filter(({ cell_type }) => cell_type === "code")
    .map((cell) => ({ cell, tree: parse(sourceOf(cell)) }));
  const mentions = code.map(({ tree }) => nodesIn(tree).filter(ts.isIdentifier));
  const isUsedAfter = (k: number, name: string): boolean =>
    mentions.slice(k + 1).some((names) => names.some(({ text }) => text === name));
  const checking = code.filter(({ tree }, k) =>
    tree.statements.some(
      (statement) =>
        nodesIn(statement).some(callsCheck) &&
        !declaredBy(statement).some((name) => isUsedAfter(k, name)),
    ),
  );
  return new Set(checking.map(({ cell }) => cell));
}
