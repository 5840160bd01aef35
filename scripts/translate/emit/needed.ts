// Whether a program could compute something else without a declined statement. If so, the
// translation stops there. If the statement only shows something, the rest of its cell still runs.
import { lineage } from "../../python-names/index";
import type { Kind } from "../../python-names/kinds";
import type { Scope } from "../infer/scope";
import type { Expr, Stmt } from "../parse/tree";
import { nodesIn, rootOf, targetsOf } from "../parse/walk";

const SHOWING =
  /^(builtins\.(print|display|help|type|dir)$|matplotlib|seaborn|plotly|altair|IPython|ipywidgets|graphviz|warnings|mglearn|sympy\.init)/;
const CHANGING =
  /random|seed|shuffle|sample|inplace|\b(fit\w*|append|extend|pop|next|update|add|sort|insert|remove)\(/;

function kindAt(scope: Scope, root: string): Kind {
  const owner = scope.ownerOf(root);
  if (!owner) return { is: "path", literal: `builtins.${root}` };
  return scope.binding(root)?.kind ?? scope.program.facts.kind(owner.body, `any ${root}`);
}

function isOfFigure(scope: Scope, node: Expr): boolean {
  const root = rootOf(node) ?? "";
  const { is, literal } = kindAt(scope, root);
  if (is === "path") return SHOWING.test(String(literal));
  return /Axes|Figure|Artist/.test(lineage(is).join()) || /^(ax|fig|plt)/.test(root);
}

function mayChange(scope: Scope, statement: Stmt, value: Expr): boolean {
  if (CHANGING.test(value.text) && !/rcParams/.test(value.text)) return true;
  return nodesIn(value).some((node) => {
    if (node.type !== "call") return false;
    const { is } = kindAt(scope, rootOf(node) ?? "");
    if (["function", "instance", "module"].includes(is))
      return !/plot|show|draw|visual|display|print/i.test(node.callee.text);
    // A call whose result is used, if only to be shown, is made for that result.
    const isForResult = node !== value || scope.lastStatement === statement;
    return !isForResult && !isOfFigure(scope, node) && !/DataFrame|Series|str/.test(is);
  });
}

export function isNeeded(scope: Scope, statement: Stmt): boolean {
  const any = (body: Stmt[]): boolean => body.some((inner) => isNeeded(scope, inner));
  switch (statement.type) {
    case "comment":
    case "pass":
    case "import":
      return false;
    case "expression":
      return mayChange(scope, statement, statement.value);
    case "assign":
      // A module that stopped would take all its functions with it. Its importers lack the name instead.
      return !targetsOf(statement).every((target) =>
        target.type === "name" ? scope.moduleName : isOfFigure(scope, target),
      );
    case "if":
      return any(statement.body) || any(statement.otherwise);
    case "with":
      return statement.target !== undefined || any(statement.body);
    case "declined":
      return statement.inside?.length ? any(statement.inside) : true;
    default:
      return true;
  }
}
