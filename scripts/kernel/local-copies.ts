// V8 keeps a local variable in a register, but never a slot's value. So a cell's top level reads a
// local copy of each variable that only it can change, and assigns to both the copy and the slot.
import ts from "@tslab/typescript-for-tslab";
import { isAssignmentTarget } from "./compiler";

/** Whether code here runs in the cell's own frame, and not in a function or a class's body. */
export function isAtTopLevel(node: ts.Node): boolean {
  return !ts.findAncestor(
    node,
    (outer) =>
      ts.isFunctionLike(outer) ||
      ts.isClassLike(outer) ||
      ts.isModuleDeclaration(outer) ||
      ts.isEnumDeclaration(outer),
  );
}

/** The name that an expression such as `x = 1`, `x += 1` or `x++` assigns. */
export function assignedName(node: ts.Node): ts.Identifier | undefined {
  const isUnary = ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node);
  const name = isUnary ? node.operand : ts.isBinaryExpression(node) && node.left;
  // In a pattern, `x = 1` gives a default.
  return name && ts.isIdentifier(name) && isAssignmentTarget(name) && !isAssignmentTarget(node)
    ? name
    : undefined;
}

/** Whether the name is given a value by a pattern, by `for … of` or through a cast. */
function isAssignedIndirectly(name: ts.Identifier): boolean {
  const { parent } = name;
  if (ts.isBindingElement(parent)) return parent.name === name;
  if (ts.isVariableDeclaration(parent)) {
    const loop = parent.parent.parent;
    return parent.name === name && (ts.isForOfStatement(loop) || ts.isForInStatement(loop));
  }
  return assignedName(parent) !== name && isAssignmentTarget(name);
}

export class LocalCopies {
  /** The names that a function of any cell so far assigns. */
  private readonly changedByFunctions = new Set<string>();

  /** `isVariable` says whether a name stands for a top-level variable. */
  namesFor(file: ts.SourceFile, isVariable: (name: ts.Identifier) => boolean): Set<string> {
    const [used, indirect] = [new Set<string>(), new Set<string>()];
    const visit = (node: ts.Node): void => {
      if (!ts.isIdentifier(node)) return ts.forEachChild(node, visit);
      if (!isVariable(node)) return;
      if (isAtTopLevel(node)) (isAssignedIndirectly(node) ? indirect : used).add(node.text);
      else if (isAssignmentTarget(node)) this.changedByFunctions.add(node.text);
    };
    visit(file);
    return new Set(
      [...used].filter((name) => !indirect.has(name) && !this.changedByFunctions.has(name)),
    );
  }
}
