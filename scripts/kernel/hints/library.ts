// What the library offers, for Tab and for the hints in error messages.
import ts from "@tslab/typescript-for-tslab";

type Module = Record<string, unknown>;

export const library = (): Module => module.require("psetbook");

export function libraryNames(): string[] {
  return Object.keys(library());
}

export function signaturesOf(
  call: ts.CallExpression | ts.NewExpression,
  checker: ts.TypeChecker,
): readonly ts.Signature[] {
  const kind = ts.isNewExpression(call) ? ts.SignatureKind.Construct : ts.SignatureKind.Call;
  return checker.getSignaturesOfType(checker.getTypeAtLocation(call.expression), kind);
}

/** An object of options, as against a list, an array or a union that stands for any data. */
export function isOptionsType(type: ts.Type): boolean {
  if (type.isIntersection()) return type.types.every(isOptionsType);
  const isData = type.isClass() || type.getNumberIndexType() || type.getProperty("shape");
  return !!(type.flags & ts.TypeFlags.Object) && !isData && type.getCallSignatures().length === 0;
}

/** The options that any overload takes in the place of this argument, or else in any place. */
export function optionsOf(
  call: ts.CallExpression | ts.NewExpression,
  argument: ts.Expression | undefined,
  checker: ts.TypeChecker,
): string[] {
  const position = argument && call.arguments!.indexOf(argument);
  const names = signaturesOf(call, checker)
    .flatMap(({ parameters }) => parameters.filter((_, k) => k === (position ?? k)))
    .map((parameter) => checker.getTypeOfSymbolAtLocation(parameter, call))
    .flatMap((type) => (type.isUnion() && type.types.length <= 4 ? type.types : type))
    .filter(isOptionsType)
    .flatMap((type) => type.getProperties().map(({ name }) => name));
  return [...new Set(names)];
}
