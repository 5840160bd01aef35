// Mistakes in a call's arguments: Python's keywords, and options under Python's names.
import ts from "@tslab/typescript-for-tslab";
import { distance } from "fastest-levenshtein";
import type { Finding } from "../guards/complaints";
import { optionsOf, signaturesOf } from "./library";
import { adviceForOption } from "./names";

type Call = ts.CallExpression | ts.NewExpression;

export const brief = (node: ts.Node, otherwise = "x"): string =>
  node.getWidth() <= 30 ? node.getText() : otherwise;

const calleeName = ({ expression }: Call): string =>
  (ts.isPropertyAccessExpression(expression) ? expression.name : expression).getText();

const MAX_LISTED = 12;

/** Of many options, those that are spelled most like the one that was tried. */
function listed(options: string[], tried = ""): string {
  if (options.length <= MAX_LISTED) return options.join(", ");
  const unlike = (name: string): number =>
    distance(name, tried) / Math.max(name.length, tried.length);
  return `${options
    .toSorted((a, b) => unlike(a) - unlike(b))
    .slice(0, MAX_LISTED)
    .join(", ")} and more`;
}

/** `axis=0` in a call is an assignment, whose value would be passed by position. */
function isKeyword(node: ts.Node, checker: ts.TypeChecker): node is ts.BinaryExpression {
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.EqualsToken)
    return false;
  const isTight = node.left.end === node.operatorToken.getStart();
  return ts.isIdentifier(node.left) && (isTight || !checker.getSymbolAtLocation(node.left));
}

function adviceForKeyword(
  call: Call,
  { left, right }: ts.BinaryExpression,
  checker: ts.TypeChecker,
): string {
  const [name, value] = [
    left.getText(),
    brief(right, "…")
      .replace(/^\((.*,.*)\)$/, "[$1]")
      .replace(/^(True|False)$/, (word) => word.toLowerCase()),
  ];
  const options = optionsOf(call, undefined, checker);
  const advice = adviceForOption(calleeName(call), name, options);
  const takesIt = signaturesOf(call, checker).find(({ parameters }) =>
    parameters.some((each) => each.name === name),
  );
  const byPosition =
    takesIt &&
    `Pass ${value} by position: ${calleeName(call)}(${takesIt.parameters.map((each) => each.name).join(", ")}).`;
  const isOption = advice?.includes(": …");
  const known = options.length > 0 ? ` The options are ${listed(options, name)}.` : "";
  const fix = isOption ? advice!.replace("…", () => value) : (byPosition ?? advice);
  return `There are no keyword arguments such as ${name}=. ${fix ?? `Options go in an object, as in { ${options.length > 0 ? "name" : name}: ${value} }.${known}`}`;
}

/** Keyword arguments, and the options that no overload knows. `refused` are the errors' positions. */
export function callFindings(
  file: ts.SourceFile,
  checker: ts.TypeChecker,
  refused: number[],
): Finding[] {
  const findings: Finding[] = [];
  function examine(call: Call, argument: ts.Expression): string[] {
    if (isKeyword(argument, checker)) return [adviceForKeyword(call, argument, checker)];
    const isRefused = refused.some((at) => call.getStart() <= at && at < call.end);
    if (!isRefused || !ts.isObjectLiteralExpression(argument)) return [];
    const callee = calleeName(call);
    const options = optionsOf(call, argument, checker);
    if (signaturesOf(call, checker).length === 0 || takesAnyKey(argument, checker)) return [];
    return argument.properties
      .flatMap(({ name }) =>
        name && ts.isIdentifier(name) && !options.includes(name.text) ? name.text : [],
      )
      .flatMap((name) => {
        const known = options.length > 0 ? `Its options are ${listed(options, name)}.` : undefined;
        const advice = adviceForOption(callee, name, options) ?? known;
        return advice ? `${callee} has no option ${name}. ${advice}` : [];
      });
  }
  (function visit(node: ts.Node): void {
    ts.forEachChild(node, visit);
    if (!ts.isCallOrNewExpression(node)) return;
    for (const argument of node.arguments ?? []) {
      // An error about the arguments may be placed at the function's name, so the whole call is covered.
      const start = signaturesOf(node, checker).length > 0 ? node.getStart() : argument.getStart();
      for (const message of examine(node, argument))
        findings.push({ start, end: node.end, message });
    }
  })(file);
  return findings;
}

/** An object of columns, say, rather than of options. */
function takesAnyKey(object: ts.Expression, checker: ts.TypeChecker): boolean {
  const wanted = checker.getContextualType(object);
  const types = wanted?.isUnion() ? wanted.types : wanted ? [wanted] : [];
  return types.some((type) => type.getStringIndexType() || type.flags & ts.TypeFlags.Any);
}

export function usageOf(call: Call, checker: ts.TypeChecker): string {
  const longest = signaturesOf(call, checker).toSorted(
    (a, b) => b.parameters.length - a.parameters.length,
  )[0];
  const names = longest?.parameters.map(({ name }) => name) ?? [];
  const options = optionsOf(call, undefined, checker);
  const inObject = options.length > 0 ? ` Options go in an object: { ${listed(options)} }.` : "";
  return `The call is ${calleeName(call)}(${names.join(", ")}).${inObject}`;
}
