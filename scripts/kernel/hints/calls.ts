// Mistakes in a call's arguments: Python's keywords, and options under Python's names.
import ts from "@tslab/typescript-for-tslab";
import type { Finding } from "../guards/complaints";
import { optionsOf, signaturesOf } from "./library";
import { adviceForOption } from "./names";
import { listed } from "./nearest";

type Call = ts.CallExpression | ts.NewExpression;

export const brief = (node: ts.Node, otherwise = "x"): string =>
  node.getWidth() <= 30 ? node.getText() : otherwise;

const calleeName = ({ expression }: Call): string =>
  (ts.isPropertyAccessExpression(expression) ? expression.name : expression).getText();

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

/** pandas's `agg(name=("column", "mean"))`, as it is or with the keywords in an object. */
function isNamedSummary(argument: ts.Expression, refused: number[]): boolean {
  const isRefused = refused.some((at) => argument.getStart() <= at && at < argument.end);
  return (
    isRefused &&
    /^\{?\s*\w+\s*[:=]\s*[[(]"[^"]+", *"\w+"[\])]/.test(argument.getText().replaceAll("'", '"'))
  );
}

/** Keyword arguments, and the options that no overload knows. `refused` are the errors' positions. */
export function callFindings(
  file: ts.SourceFile,
  checker: ts.TypeChecker,
  refused: number[],
): Finding[] {
  const findings: Finding[] = [];
  function examine(call: Call, argument: ts.Expression): string[] {
    if (calleeName(call) === "agg" && isNamedSummary(argument, refused))
      return [
        'For summaries under names of your own, write aggNamed({ name: ["column", "mean"] }). agg takes { column: ["mean", "std"] }.',
      ];
    if (isKeyword(argument, checker)) return [adviceForKeyword(call, argument, checker)];
    const isRefused = refused.some((at) => call.getStart() <= at && at < call.end);
    if (!isRefused || !ts.isObjectLiteralExpression(argument)) return [];
    const callee = calleeName(call);
    const options = optionsOf(call, argument, checker);
    const signatures = signaturesOf(call, checker);
    const position = call.arguments!.indexOf(argument);
    const isExtra = signatures.every((each) => !hasPlaceFor(each, position));
    if (signatures.length === 0 || (!isExtra && takesAnyKey(argument, checker))) return [];
    return argument.properties
      .flatMap(({ name }) =>
        name && ts.isIdentifier(name) && !options.includes(name.text) ? name.text : [],
      )
      .flatMap((name) => {
        const known = options.length > 0 ? `Its options are ${listed(options, name)}.` : undefined;
        const isParameter = signatures.some(({ parameters }) =>
          parameters.some((each) => each.name === name),
        );
        const advice =
          adviceForOption(callee, name, options) ??
          (isParameter ? `Pass it by position. ${usageOf(call, checker)}` : known) ??
          (isExtra && `It takes none. ${usageOf(call, checker)}`);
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

const isRest = ({ valueDeclaration }: ts.Symbol): boolean =>
  !!(valueDeclaration as ts.ParameterDeclaration | undefined)?.dotDotDotToken;

const hasPlaceFor = ({ parameters }: ts.Signature, position: number): boolean =>
  position < parameters.length || parameters.some(isRest);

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
  const names = longest?.parameters.map((each) => (isRest(each) ? "..." : "") + each.name) ?? [];
  const given = call.arguments?.filter((each) => !ts.isObjectLiteralExpression(each)) ?? [];
  const types = given.map((each) =>
    checker.getBaseTypeOfLiteralType(checker.getTypeAtLocation(each)),
  );
  if (/^(shape|arrays)$/.test(names[0]) && given.length > 1 && new Set(types).size === 1)
    return `They go in one list. Write ${brief(call.expression, calleeName(call))}([${given.map((each) => brief(each)).join(", ")}]).`;
  const options = optionsOf(call, undefined, checker);
  const inObject = options.length > 0 ? ` Options go in an object: { ${listed(options)} }.` : "";
  return `The call is ${calleeName(call)}(${names.join(", ")}).${inObject}`;
}
