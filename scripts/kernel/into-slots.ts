// The rewriting that moves a cell's top-level names into the slots of variables.ts.
import ts from "@tslab/typescript-for-tslab";
import { asScript, isAssignmentTarget } from "./compiler";
import { bare } from "./guards/uses";
import { assignedName, isAtTopLevel } from "./local-copies";
import { SLOT_PREFIX } from "./variables";

const { factory } = ts;

export interface SlotPlan {
  /** What a name stands for, if that is a top-level name of this cell or an earlier one. */
  sharedSymbolOf(name: ts.Identifier): ts.Symbol | undefined;
  /** The names that the top level reads from local copies. */
  copied: Set<string>;
  /** The cell's `let` and `const` names, and others that have no value at its start. */
  unassigned: Set<string>;
  importStatements: ts.Statement[];
  /** Is filled with the names whose slots the code uses. */
  used: Set<string>;
}

/** Holds the value of `x++` while `x` goes to its slot. */
const SPARE = "__psetbookSpare";

/** These stay as they are written, and are then put into their slots. */
type Named =
  ts.FunctionDeclaration | ts.ClassDeclaration | ts.EnumDeclaration | ts.ModuleDeclaration;
const hasOwnScope = (node: ts.Node): node is Named =>
  ts.isClassDeclaration(node) || ts.isEnumDeclaration(node) || ts.isModuleDeclaration(node);

const isOnlyType = (node: ts.Node): boolean =>
  (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) ||
  ts.isInterfaceDeclaration(node) ||
  ts.isTypeAliasDeclaration(node);

const isLinkage = (node: ts.Node): boolean =>
  ts.isImportDeclaration(node) ||
  ts.isImportEqualsDeclaration(node) ||
  ts.isExportDeclaration(node);

const isCalled = (name: ts.Identifier, { parent } = name): boolean =>
  (ts.isCallExpression(parent) && parent.expression === name) ||
  (ts.isTaggedTemplateExpression(parent) && parent.tag === name);

/** As in Python, a cell that ends in an assignment shows nothing. */
function isShown(statement: ts.Statement): statement is ts.ExpressionStatement {
  if (!ts.isExpressionStatement(statement)) return false;
  const node = bare(statement.expression);
  return !ts.isBinaryExpression(node) || !isAssignmentTarget(node.left);
}

export function intoSlots(plan: SlotPlan): ts.TransformerFactory<ts.SourceFile> {
  const { sharedSymbolOf, copied, unassigned, importStatements, used } = plan;
  const locals = new Set(copied);
  const local = (name: string): ts.Identifier => factory.createIdentifier(name);

  function slot(name: string, at?: ts.Node): ts.Expression {
    used.add(name);
    const box = factory.createPropertyAccessExpression(
      ts.setTextRange(local(SLOT_PREFIX + name), at),
      "now",
    );
    return ts.setTextRange(factory.createPropertyAccessExpression(box, "value"), at);
  }

  const isCopy = (name: ts.Identifier): boolean =>
    copied.has(name.text) && !!sharedSymbolOf(name) && isAtTopLevel(name);

  function isInSlot(name: ts.Identifier): boolean {
    const declarations = sharedSymbolOf(name)?.declarations;
    // Inside a class its name is the class itself, even before the declaration ends.
    const isInside = (node: ts.Node): boolean =>
      hasOwnScope(node) && !!ts.findAncestor(name, (outer) => outer === node);
    return !!declarations && !declarations.some(isInside) && !isCopy(name);
  }

  function declaresShared(node: ts.Node): node is ts.VariableDeclarationList {
    const isShared = (name: ts.BindingName): boolean =>
      ts.isIdentifier(name)
        ? !!sharedSymbolOf(name)
        : [...name.elements].some((part) => ts.isBindingElement(part) && isShared(part.name));
    return (
      ts.isVariableDeclarationList(node) && node.declarations.some(({ name }) => isShared(name))
    );
  }

  function putIntoSlot({ name }: Named): ts.Statement[] {
    if (!name || !ts.isIdentifier(name) || !sharedSymbolOf(name)) return [];
    return [
      factory.createExpressionStatement(
        factory.createAssignment(slot(name.text, name), local(name.text)),
      ),
    ];
  }

  /** An assignment to a local copy, which then also reaches the slot. */
  function writeThrough({ text }: ts.Identifier, assignment: ts.Expression): ts.Expression {
    if (!ts.isPostfixUnaryExpression(assignment))
      return factory.createAssignment(slot(text), assignment);
    const steps: ts.Expression[] = [
      factory.createAssignment(local(SPARE), assignment),
      factory.createAssignment(slot(text), local(text)),
      local(SPARE),
    ];
    return steps.reduce(factory.createComma);
  }

  function localDeclarations(): ts.Statement {
    const declarations = [SPARE, ...locals].map((name) => {
      const value = copied.has(name) && !unassigned.has(name) ? slot(name) : undefined;
      return factory.createVariableDeclaration(name, undefined, undefined, value);
    });
    return factory.createVariableStatement(undefined, declarations);
  }

  return (context) => {
    const expression = (node: ts.Expression): ts.Expression => visit(node) as ts.Expression;
    const withDefault = (target: ts.Expression, fallback?: ts.Expression): ts.Expression =>
      fallback ? factory.createAssignment(target, expression(fallback)) : target;

    /** A declaration's name or pattern, as the left side of an assignment. */
    function target(name: ts.BindingName): ts.Expression {
      if (ts.isIdentifier(name)) return slot(name.text, name);
      if (ts.isArrayBindingPattern(name)) {
        const elements = name.elements.map((part) => {
          if (ts.isOmittedExpression(part)) return part;
          if (part.dotDotDotToken) return factory.createSpreadElement(target(part.name));
          return withDefault(target(part.name), part.initializer);
        });
        return factory.createArrayLiteralExpression(elements);
      }
      const properties = name.elements.map((part) => {
        if (part.dotDotDotToken) return factory.createSpreadAssignment(target(part.name));
        const key = part.propertyName ?? (part.name as ts.Identifier);
        const written = ts.isIdentifier(key) ? key.text : (visit(key) as ts.PropertyName);
        return factory.createPropertyAssignment(
          written,
          withDefault(target(part.name), part.initializer),
        );
      });
      return factory.createObjectLiteralExpression(properties);
    }

    function assignments(list: ts.VariableDeclarationList): ts.Expression {
      const isVar = !(list.flags & ts.NodeFlags.BlockScoped);
      const steps = list.declarations.flatMap((declaration): ts.Expression | [] => {
        const { name, initializer } = declaration;
        if (!initializer && isVar) return [];
        let value = initializer ? expression(initializer) : factory.createVoidZero();
        if (ts.isIdentifier(name)) {
          // Through a local even if that is not read, since a function takes its name from it.
          locals.add(name.text);
          value = factory.createAssignment(local(name.text), value);
        }
        return ts.setTextRange(factory.createAssignment(target(name), value), declaration);
      });
      return steps.length > 0 ? steps.reduce(factory.createComma) : factory.createVoidZero();
    }

    function visit(node: ts.Node): ts.Node {
      if (isOnlyType(node)) return node;
      if (ts.isIdentifier(node)) {
        if (!isInSlot(node)) return node;
        const value = slot(node.text, node);
        // A plain call has no `this`.
        return isCalled(node) ? factory.createComma(factory.createNumericLiteral(0), value) : value;
      }
      if (ts.isShorthandPropertyAssignment(node) && isInSlot(node.name)) {
        const { name, objectAssignmentInitializer: fallback } = node;
        return factory.createPropertyAssignment(
          name.text,
          withDefault(slot(name.text, name), fallback),
        );
      }
      if (ts.isVariableStatement(node) && declaresShared(node.declarationList))
        return ts.setTextRange(
          factory.createExpressionStatement(assignments(node.declarationList)),
          node,
        );
      if (declaresShared(node))
        return ts.isForStatement(node.parent)
          ? assignments(node)
          : target(node.declarations[0].name);
      const ownName = (ts.isFunctionDeclaration(node) || hasOwnScope(node)) && node.name;
      const visited = ts.visitEachChild(
        node,
        (child) => (child === ownName ? child : visit(child)),
        context,
      );
      const assigned = assignedName(node);
      return assigned && isCopy(assigned)
        ? writeThrough(assigned, visited as ts.Expression)
        : visited;
    }

    function topLevel(statement: ts.Statement, isLast: boolean): ts.Statement[] {
      if (isLinkage(statement)) return [];
      if (ts.isExportAssignment(statement) || (isLast && isShown(statement))) {
        const make = isLast ? factory.createReturnStatement : factory.createExpressionStatement;
        return [ts.setTextRange(make(expression(statement.expression)), statement)];
      }
      const visited = visit(statement) as ts.Statement;
      return hasOwnScope(statement) ? [visited, ...putIntoSlot(statement)] : [visited];
    }

    return (file) => {
      const { statements } = file;
      const body = statements.flatMap((each, k) => topLevel(each, k === statements.length - 1));
      const hoisted = statements.filter(ts.isFunctionDeclaration).flatMap(putIntoSlot);
      return asScript(file, [localDeclarations(), ...hoisted, ...importStatements, ...body]);
    };
  };
}
