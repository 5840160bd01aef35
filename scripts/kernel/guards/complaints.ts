// The Python habits that the types or the spelling already show, reported before the cell runs.
// TypeScript lets some of them pass, and refuses the others without saying what to write.
import ts from "@tslab/typescript-for-tslab";
import * as advice from "./advice";
import { fieldsOf, isPlainObject, type Kind, kindOfType } from "./kinds";
import { bare, conditionOf, operatorOf, type Use, useOf } from "./uses";

export interface Finding {
  start: number;
  end: number;
  message: string;
}

const { ESSymbolLike, NumberLike, StringLike } = ts.TypeFlags;

const isOrdering = (node: ts.Node): node is ts.BinaryExpression =>
  ts.isBinaryExpression(node) && /^[<>]=?$/.test(operatorOf(node));

/** JavaScript reads `0 < x < 1` as `(0 < x) < 1`. */
function chainAdvice(node: ts.Node): string | undefined {
  if (!isOrdering(node) || !isOrdering(node.left)) return undefined;
  const second = `${node.left.right.getText()} ${operatorOf(node)} ${node.right.getText()}`;
  return `Comparisons do not chain. Write ${node.left.getText()} && ${second}.`;
}

/** `n // 2;` and `n//2` are Python's floor division, and here the start of a comment. */
function floorDivisionAdvice(node: ts.Node): string | undefined {
  if (
    !ts.isVariableStatement(node) &&
    !ts.isExpressionStatement(node) &&
    !ts.isReturnStatement(node)
  )
    return undefined;
  const { text } = node.getSourceFile();
  const rest = text.slice(node.end - 1, node.end + 40);
  const [, tight, spaced] =
    /^[\w)\]](?:\/\/([\w.]+);?| +\/\/ *([\w.]+);) *(?:\n|$)/.exec(rest) ?? [];
  const divisor = tight ?? spaced;
  return divisor && `// starts a comment. For floor division, write Math.floor(a / ${divisor}).`;
}

export function habitComplaints(file: ts.SourceFile, checker: ts.TypeChecker): Finding[] {
  const typeOf = (node: ts.Node): ts.Type => checker.getTypeAtLocation(node);
  const kindAt = (node?: ts.Node): Kind | undefined => node && kindOfType(typeOf(node));
  const is = (node: ts.Node, flags: ts.TypeFlags): boolean => !!(typeOf(node).flags & flags);

  /** A name could be tested for being there at all, but what an array's method returns always is. */
  function isComputedArray(node: ts.Node): boolean {
    if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return false;
    return kindAt(node.expression.expression) === "array" && kindAt(node) === "array";
  }

  /** A constant list is always there. If it starts empty, or controls a loop, its length is meant. */
  function isTestedForEntries(node: ts.Node): boolean {
    const declaration =
      ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.valueDeclaration;
    if (!declaration || !ts.isVariableDeclaration(declaration)) return false;
    const isConstant = ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const;
    const { initializer } = declaration;
    if (!isConstant || !initializer || !ts.isArrayLiteralExpression(initializer)) return false;
    return initializer.elements.length === 0 || ts.isWhileStatement(node.parent);
  }

  /** Where Python gives a tuple or a matrix, the library may give an object with named fields. */
  function adviseFields({ a, operands }: Use, key: string): string | undefined {
    const type = typeOf(operands[0]);
    const fields = !type.getProperty(key) && fieldsOf(type);
    return fields
      ? `${a} has no entry ${key}. Write one of its fields instead: ${fields}.`
      : undefined;
  }

  /** scikit-learn's curves are tuples of arrays, so unpacking ours would give its first points. */
  function curveAdvice(node: ts.Node): string | undefined {
    if (!ts.isCallExpression(node) || !/Curve$/.test(node.expression.getText())) return undefined;
    const { parent } = node;
    const isUnpacked =
      ts.isVariableDeclaration(parent) &&
      ts.isArrayBindingPattern(parent.name) &&
      parent.name.elements.length > 1;
    const point = isUnpacked && typeOf(node).getNumberIndexType();
    const fields = point && fieldsOf(point);
    if (!fields) return undefined;
    return `${node.expression.getText()} gives a list of points, each with ${fields}. Write const points = ${node.expression.getText()}(…), and take a field with points.map((point) => point${fields.split(", ").at(-1)}).`;
  }

  function adviseIndex(use: Use, kind?: Kind): string | undefined {
    const [target, index] = use.operands;
    const isMethod = ts.isPropertyAccessExpression(target) && /^i?(loc|at)$/.test(target.name.text);
    const owner = isMethod && typeOf(target.expression);
    if (
      owner &&
      (kindOfType(owner) || (/^i?loc$/.test(target.name.text) && owner.flags & ts.TypeFlags.Any))
    )
      return `${target.name.text} is a method. Write ${use.a}(${use.b}), with round brackets.`;
    // The compiler's own error about np.r_ names its counterpart.
    if (/^np\.\w+$/.test(target.getText()) && !checker.getSymbolAtLocation(target))
      return undefined;
    if (kind === "frame" && (kindAt(index) || is(index, ts.TypeFlags.BooleanLike)))
      return advice.indexAdvice(use, kind);
    if (ts.isBinaryExpression(index) && operatorOf(index) === ",")
      return kind === "list" || (!kind && typeOf(target).getNumberIndexType())
        ? `A list takes one index. Write ${use.a}[${index.getText().replace(/, */g, "][")}].`
        : advice.indexAdvice(use, kind ?? "array");
    const isField = ts.isStringLiteral(index) && isPlainObject(typeOf(target));
    if (!kind && (isField || ts.isNumericLiteral(index))) return adviseFields(use, index.text);
    const isNamed = ts.isStringLiteral(index) && /^[a-z]/i.test(index.text);
    if (
      kind === "list" &&
      isNamed &&
      use.rule === "read" &&
      !typeOf(target).getProperty(index.text)
    )
      return advice.namedEntryAdvice(use.a, index.text);
    if (kind === "list" && kindAt(index)) return advice.listIndexAdvice(use, index);
    if (kind !== "array" || is(index, ESSymbolLike)) return undefined;
    const isProperty = ts.isStringLiteralLike(index) && typeOf(target).getProperty(index.text);
    return isProperty ? undefined : advice.indexAdvice(use, kind);
  }

  function advise(use: Use): string | undefined {
    const { rule, operator, operands } = use;
    if (rule === "predicate" || rule === "sort") return undefined;
    const [left, right] = [kindAt(operands[0]), kindAt(operands[1])];
    const either = (flags: ts.TypeFlags): boolean => operands.some((node) => is(node, flags));
    switch (rule) {
      case "arithmetic": {
        if (operator === "%" && is(operands[0], StringLike))
          return 'Text has no operator %. Write `${format(x, ".2f")}`, with format from "psetbook".';
        // The other side may be text, which a collection can be joined to.
        const mayJoin = operator[0] === "+" && either(StringLike | ts.TypeFlags.Any);
        return (left || right) && !mayJoin ? advice.operatorAdvice(use, left, right) : undefined;
      }
      case "equality": {
        const isRefused = either(NumberLike | StringLike | ts.TypeFlags.BooleanLike);
        const differ = left && right && left !== right;
        return ((left || right) && isRefused) || differ
          ? advice.operatorAdvice(use, left, right)
          : undefined;
      }
      case "number":
        return (left ?? right) && advice.numberAdvice(use, (left ?? right)!);
      case "condition":
        if (isTestedForEntries(operands[0]))
          return `A list counts as true even when it is empty. Test ${use.a}.length instead.`;
        return isComputedArray(bare(operands[0]))
          ? advice.conditionAdvice(use, "array")
          : undefined;
      case "read":
      case "write":
        return adviseIndex(use, left);
      case "length": {
        const type = typeOf(operands[0]);
        if (type.getProperty(operator)) return undefined;
        if (/^(Map|Set)$/.test(type.symbol?.name)) return advice.lengthAdvice(use);
        return left && advice.lengthAdvice(use, left);
      }
      case "forIn":
        return left && left !== "list" ? advice.forInAdvice(use, left) : undefined;
      case "set": {
        const entry = right === "list" && typeOf(operands[1]).getNumberIndexType();
        const isAmbiguous =
          entry && entry.flags & NumberLike && checker.isArrayType(typeOf(operands[1]));
        return left === "array" && isAmbiguous ? advice.placeAdvice(use) : undefined;
      }
    }
    return undefined;
  }

  const findings: Finding[] = [];
  function visit(node: ts.Node): void {
    const before = findings.length;
    ts.forEachChild(node, visit);
    if (findings.length > before) return;
    const use = useOf(node);
    const message =
      chainAdvice(node) ?? floorDivisionAdvice(node) ?? curveAdvice(node) ?? (use && advise(use));
    const place = conditionOf(node) ?? (ts.isExpression(node) ? node : (use?.operands[0] ?? node));
    if (message) findings.push({ start: place.getStart(), end: place.end, message });
  }
  if (!file.isDeclarationFile && !file.fileName.endsWith(".json")) visit(file);
  return findings;
}
