// Advice for a value of the wrong type: a member that it lacks, or a call that refuses it.
import ts from "@tslab/typescript-for-tslab";
import { NDArray } from "../../../lib/array/ndarray";
import { namedEntryAdvice } from "../guards/advice";
import { fieldsOf, isPlainObject, kindOfType, MAX_FIELDS } from "../guards/kinds";
import { LIBRARY } from "../user-files";
import { brief, usageOf } from "./calls";
import { TEXT_IN_LISTS } from "./counterparts";
import { adviceForMember, oursFor } from "./names";
import { noCounterpart, whereToLook } from "./nearest";
import { squashed } from "./table";

const holdsText = (type: ts.Type): boolean =>
  !!((type.getNumberIndexType() ?? type).flags & ts.TypeFlags.StringLike);

/** The names under which the table may list a type's members. */
function ownersOf(type: ts.Type): string[] {
  const [kind, className = ""] = [kindOfType(type), type.symbol?.name];
  if (kind === "list") return ["list", "Labels"];
  if (kind === "array") return ["array"];
  return [{ String: "str", Map: "map", Set: "set", __object: "record" }[className] ?? className];
}

/** The members that a cell may use. */
function publicMembers(type: ts.Type): string[] {
  const hidden = ts.ModifierFlags.NonPublicAccessibilityModifier;
  return type
    .getProperties()
    .filter(({ valueDeclaration: own }) => !own || !(ts.getCombinedModifierFlags(own) & hidden))
    .map(({ name }) => name);
}

function isParameter(node: ts.Node, checker: ts.TypeChecker): boolean {
  const declaration = checker.getSymbolAtLocation(node)?.valueDeclaration;
  return !!declaration && ts.isParameter(declaration) && !declaration.type;
}

/** The names that follow a node, as `repmat` follows `np.matlib`. */
export function membersAfter(node: ts.Node): string[] {
  const { parent } = node;
  return ts.isPropertyAccessExpression(parent) && parent.expression === node
    ? [parent.name.text, ...membersAfter(parent)]
    : [];
}

export function adviceForUnknownMember(
  access: ts.PropertyAccessExpression,
  checker: ts.TypeChecker,
): string | undefined {
  const { expression, name } = access;
  const type = checker.getApparentType(checker.getTypeAtLocation(expression));
  const [self, kind] = [brief(expression), kindOfType(type)];
  const members = publicMembers(type);
  const isNamespace = /^(np|plt|stats|special|ndimage)\b[\w.]*$/.test(self);
  const [, dtype] = /^(float|int|bool)\d*_?$/.exec(name.text) ?? [];
  const isCalled = ts.isCallExpression(access.parent) && access.parent.expression === access;
  if (self === "np" && dtype && !isCalled) return `A type is given as text. Write "${dtype}".`;
  const [inner] = membersAfter(access);
  const whole = isNamespace && inner && oursFor(`${self}.${name.text}.${inner}`);
  if (whole) return `Write ${whole}.`;
  const advice = adviceForMember(self, name.text, ownersOf(type), members);
  // The table lists some members for every estimator, though only some estimators have them.
  const suggested = advice?.split(`${self}.`)[1]?.match(/^\w+/)?.[0] ?? "";
  const isMissing = members.includes("fit") && suggested && !members.includes(suggested);
  if (advice && !isMissing) return advice;
  if (kind === "list") {
    const array = `np.array(${self})`;
    const asArray =
      adviceForMember(array, name.text, ["array"], []) ??
      (name.text in NDArray.prototype && `Write ${array}.${name.text}.`);
    if (asArray) return `It is a plain list. ${asArray}`;
  }
  if ((kind === "array" || kind === "list") && oursFor(`np.${name.text}`))
    return `Write np.${name.text}(${self}, …).`;
  if (!isCalled && (kind === "frame" || type.symbol?.name === "FrameGroups"))
    return `For a column, write ${self}["${name.text}"]. ${whereToLook("DataFrame")}`;
  if (kind === "list" && !isCalled && isParameter(expression, checker))
    return namedEntryAdvice(self, name.text);
  if (type.symbol?.flags & ts.SymbolFlags.Method)
    return `It is a method, so call it first: ${self}().${name.text}.`;
  const last = type.symbol?.name === "Pipeline" && type.getProperty("last");
  if (last && checker.getTypeOfSymbolAtLocation(last, expression).getProperty(name.text))
    return `Write ${self}.last.${name.text} for that of the last step.`;
  const summary = type.getProperty("summary");
  const report =
    summary && checker.getTypeOfSymbolAtLocation(summary, expression).getCallSignatures()[0];
  const measures =
    report
      ?.getReturnType()
      .getProperties()
      .map((each) => each.name) ?? [];
  const measure = measures.find((each) => squashed(each) === squashed(name.text));
  if (measure) return `Write ${self}.summary().${measure}.`;
  const fields = isPlainObject(type) && fieldsOf(type);
  if (fields && !isNamespace && members.length <= MAX_FIELDS) return `Its fields are ${fields}.`;
  const isOurs = type.symbol?.declarations?.[0]?.getSourceFile().fileName.startsWith(LIBRARY);
  if (!isOurs && !isNamespace) return undefined;
  return noCounterpart(isNamespace ? self : type.symbol.name, name.text, members);
}

/** For an error about a call's arguments, which covers the text from `node` up to `end`. */
export function adviceForArguments(
  node: ts.Node,
  end: number,
  checker: ts.TypeChecker,
): string | undefined {
  // The refused argument may itself be a call, which is not the one to describe.
  const argument = ts.findAncestor(
    node,
    (each) =>
      each.getStart() === node.getStart() &&
      each.end === end &&
      ts.isCallOrNewExpression(each.parent) &&
      each.parent.expression !== each,
  ) as ts.Expression | undefined;
  const call = ts.findAncestor(argument?.parent ?? node, ts.isCallOrNewExpression);
  if (!call) return undefined;
  const callee = call.expression;
  if (ts.isPropertyAccessExpression(callee) && callee.name.text === "at") {
    const owner = checker.getTypeAtLocation(callee.expression);
    if (kindOfType(owner) === "list" && !holdsText(owner))
      return `This is a plain list. Write np.array(${brief(callee.expression)}).at(…).`;
  }
  if (!argument) return usageOf(call, checker);
  const [given, wanted] = [
    checker.getTypeAtLocation(argument),
    checker.getContextualType(argument),
  ];
  if (holdsText(given) && wanted?.aliasSymbol?.name === "ArrayInput") return TEXT_IN_LISTS;
  if (holdsText(given) && /\.query$/.test(callee.getText()))
    return `Text is not evaluated. Pass a mask, as in df.query(df["age"].gt(30)).`;
  const fields = isPlainObject(given) && fieldsOf(given);
  return fields ? `Pass one of its fields: ${fields}.` : usageOf(call, checker);
}

/** `import * as f from "./f"` gives the file's exports, of which the function `f` is one. */
export function adviceForCalledModule(name: ts.Node, checker: ts.TypeChecker): string | undefined {
  const type = checker.getTypeAtLocation(name);
  const self = name.getText();
  if (!(type.symbol?.flags & ts.SymbolFlags.ValueModule)) return undefined;
  return `${self} is a module, not a function. Write ${self}.${type.getProperty(self) ? self : "name"}(…).`;
}
