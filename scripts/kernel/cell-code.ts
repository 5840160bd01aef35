// A checked cell as the body of an async function, with its top-level names moved into slots.
import ts from "@tslab/typescript-for-tslab";
import { cellImports, type Import } from "./cell-imports";
import { type CheckedCell, targetOf } from "./cell-types";
import { asScript, bind } from "./compiler";
import { withCheckpoints } from "./checkpoints";
import type { Compiled } from "./user-code";
import { SLOT_PREFIX } from "./variables";

const { factory } = ts;

export interface CellCode extends Compiled {
  declared: { name: string; isVar: boolean }[];
  /** The names whose slots the code expects as parameters. */
  used: string[];
  imports: Import[];
}

function isAnonymousFunction(node: ts.Expression): boolean {
  if (ts.isParenthesizedExpression(node) || ts.isAsExpression(node))
    return isAnonymousFunction(node.expression);
  const mayBeNamed = ts.isFunctionExpression(node) || ts.isClassExpression(node);
  return ts.isArrowFunction(node) || (mayBeNamed && !node.name);
}

/** These stay as they are written, and are copied into their slots. */
type Named =
  ts.FunctionDeclaration | ts.ClassDeclaration | ts.EnumDeclaration | ts.ModuleDeclaration;
const hasOwnScope = (node: ts.Node): node is Named =>
  ts.isClassDeclaration(node) || ts.isEnumDeclaration(node) || ts.isModuleDeclaration(node);

function intoSlots(
  checker: ts.TypeChecker,
  isShared: (symbol?: ts.Symbol) => boolean,
  used: Set<string>,
  importStatements: ts.Statement[],
): ts.TransformerFactory<ts.SourceFile> {
  function slot(name: ts.Identifier): ts.Expression {
    used.add(name.text);
    const variable = ts.setTextRange(factory.createIdentifier(SLOT_PREFIX + name.text), name);
    const box = factory.createPropertyAccessExpression(variable, "now");
    return ts.setTextRange(factory.createPropertyAccessExpression(box, "value"), name);
  }

  function isInSlot(name: ts.Identifier, symbol = checker.getSymbolAtLocation(name)): boolean {
    // Inside a class its name is the class itself, even before the declaration ends.
    const isItsOwn = (node: ts.Node): boolean =>
      hasOwnScope(node) &&
      node.getSourceFile() === name.getSourceFile() &&
      node.pos <= name.pos &&
      name.end <= node.end;
    return isShared(symbol) && !symbol!.declarations!.some(isItsOwn);
  }

  function declaresShared(node: ts.Node): node is ts.VariableDeclarationList {
    const isSharedName = (name: ts.BindingName): boolean =>
      ts.isIdentifier(name)
        ? isInSlot(name)
        : [...name.elements].some((part) => ts.isBindingElement(part) && isSharedName(part.name));
    return (
      ts.isVariableDeclarationList(node) && node.declarations.some(({ name }) => isSharedName(name))
    );
  }

  function copyIntoSlot({ name }: Named): ts.Statement[] {
    if (!name || !ts.isIdentifier(name) || !isShared(checker.getSymbolAtLocation(name))) return [];
    const copy = factory.createAssignment(slot(name), factory.createIdentifier(name.text));
    return [factory.createExpressionStatement(copy)];
  }

  return (context) => {
    const expression = (node: ts.Expression): ts.Expression => visit(node) as ts.Expression;

    /** A declaration's name or pattern, as the left side of an assignment. */
    function target(name: ts.BindingName): ts.Expression {
      if (ts.isIdentifier(name)) return slot(name);
      const withDefault = ({ name, initializer }: ts.BindingElement): ts.Expression =>
        initializer
          ? factory.createAssignment(target(name), expression(initializer))
          : target(name);
      if (ts.isArrayBindingPattern(name)) {
        const elements = name.elements.map((part) => {
          if (ts.isOmittedExpression(part)) return part;
          return part.dotDotDotToken
            ? factory.createSpreadElement(target(part.name))
            : withDefault(part);
        });
        return factory.createArrayLiteralExpression(elements);
      }
      const properties = name.elements.map((part) => {
        if (part.dotDotDotToken) return factory.createSpreadAssignment(target(part.name));
        const key = part.propertyName ?? (part.name as ts.Identifier);
        const written = ts.isIdentifier(key) ? key.text : (visit(key) as ts.PropertyName);
        return factory.createPropertyAssignment(written, withDefault(part));
      });
      return factory.createObjectLiteralExpression(properties);
    }

    function assignments(list: ts.VariableDeclarationList): ts.Expression {
      const isVar = !(list.flags & ts.NodeFlags.BlockScoped);
      const steps = list.declarations.flatMap((declaration): ts.Expression | [] => {
        const { name, initializer } = declaration;
        if (!initializer && isVar) return [];
        let value = initializer ? expression(initializer) : factory.createVoidZero();
        if (initializer && ts.isIdentifier(name) && isAnonymousFunction(initializer)) {
          // A function takes its name from a key, as it would have from the variable.
          const holder = [factory.createPropertyAssignment(name.text, value)];
          value = factory.createPropertyAccessExpression(
            factory.createObjectLiteralExpression(holder),
            name.text,
          );
        }
        return ts.setTextRange(factory.createAssignment(target(name), value), declaration);
      });
      return steps.length > 0 ? steps.reduce(factory.createComma) : factory.createVoidZero();
    }

    function visit(node: ts.Node): ts.Node {
      if (ts.isIdentifier(node)) {
        if (!isInSlot(node)) return node;
        const { parent } = node;
        const isCalled =
          (ts.isCallExpression(parent) && parent.expression === node) ||
          (ts.isTaggedTemplateExpression(parent) && parent.tag === node);
        // A plain call has no `this`.
        return isCalled
          ? factory.createComma(factory.createNumericLiteral(0), slot(node))
          : slot(node);
      }
      if (ts.isShorthandPropertyAssignment(node)) {
        const { name, objectAssignmentInitializer: fallback } = node;
        const isMoved = isInSlot(name, checker.getShorthandAssignmentValueSymbol(node));
        if (isMoved) {
          const value = fallback
            ? factory.createAssignment(slot(name), expression(fallback))
            : slot(name);
          return factory.createPropertyAssignment(name.text, value);
        }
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
      const isOnlyType =
        (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) ||
        ts.isInterfaceDeclaration(node) ||
        ts.isTypeAliasDeclaration(node);
      if (isOnlyType) return node;
      const ownName = (ts.isFunctionDeclaration(node) || hasOwnScope(node)) && node.name;
      return ts.visitEachChild(
        node,
        (child) => (child === ownName ? child : visit(child)),
        context,
      );
    }

    function topLevel(statement: ts.Statement, isLast: boolean): ts.Statement[] {
      const isLinkage =
        ts.isImportDeclaration(statement) ||
        ts.isImportEqualsDeclaration(statement) ||
        ts.isExportDeclaration(statement);
      if (isLinkage) return [];
      if (ts.isExportAssignment(statement) || (isLast && ts.isExpressionStatement(statement))) {
        const make = isLast ? factory.createReturnStatement : factory.createExpressionStatement;
        return [ts.setTextRange(make(expression(statement.expression)), statement)];
      }
      const visited = visit(statement) as ts.Statement;
      return hasOwnScope(statement) ? [visited, ...copyIntoSlot(statement)] : [visited];
    }

    return (file) => {
      const { statements } = file;
      return asScript(file, [
        ...statements.filter(ts.isFunctionDeclaration).flatMap(copyIntoSlot),
        ...importStatements,
        ...statements.flatMap((statement, k) => topLevel(statement, k === statements.length - 1)),
      ]);
    };
  };
}

export function compileCell(
  { file, program }: CheckedCell,
  isShared: (symbol?: ts.Symbol) => boolean,
): CellCode {
  const checker = program.getTypeChecker();
  const { imports, statements } = cellImports(file, (name) => {
    const symbol = checker.getSymbolAtLocation(name);
    return isShared(symbol) ? targetOf(symbol!, checker) : undefined;
  });
  const used = new Set<string>();
  const output = { code: "", map: "" };
  const write = (name: string, text: string): void =>
    void (output[name.endsWith(".map") ? "map" : "code"] = text);
  program.emit(file, write, undefined, false, {
    before: [intoSlots(checker, isShared, used, statements), withCheckpoints],
  });
  const declared = [...bind(file).values()].filter(isShared).map(({ name, flags }) => ({
    name,
    isVar: !!(flags & ts.SymbolFlags.FunctionScopedVariable),
  }));
  return { ...output, declared, used: [...used], imports };
}
