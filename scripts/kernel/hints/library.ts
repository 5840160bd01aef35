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
  // A class that is called without `new` still has its constructor's options.
  const type = checker.getTypeAtLocation(call.expression);
  return [...type.getCallSignatures(), ...type.getConstructSignatures()];
}

/** An object of options, as against a list, an array or a function. */
function isOptionsType(type: ts.Type): boolean {
  if (type.isIntersection()) return type.types.every(isOptionsType);
  const isData = type.isClass() || type.getNumberIndexType() || type.getProperty("shape");
  return !!(type.flags & ts.TypeFlags.Object) && !isData && type.getCallSignatures().length === 0;
}

/** A required field may be joined to such a type, as in `ReduceOptions & { axis: Axes }`. */
const isAllOptional = (type: ts.Type): boolean =>
  type.isIntersection()
    ? type.types.some(isAllOptional)
    : type.getProperties().every(({ flags }) => flags & ts.SymbolFlags.Optional);

/** The options that any overload takes in the place of this argument, or else in the last place. */
export function optionsOf(
  call: ts.CallExpression | ts.NewExpression,
  argument: ts.Expression | undefined,
  checker: ts.TypeChecker,
): string[] {
  const position = argument ? call.arguments!.indexOf(argument) : Infinity;
  const names = signaturesOf(call, checker)
    .flatMap(({ parameters }) => parameters[Math.min(position, parameters.length - 1)] ?? [])
    .flatMap((parameter) => {
      const type = checker.getTypeOfSymbolAtLocation(parameter, call);
      const isRest = (parameter.valueDeclaration as ts.ParameterDeclaration)?.dotDotDotToken;
      return (isRest ? type.getNumberIndexType() : type) ?? [];
    })
    // Beside the kinds of data in a union, only an object that needs no field is one of options.
    .flatMap((type) => (type.isUnion() ? type.types.filter(isAllOptional) : type))
    .filter(isOptionsType)
    .flatMap((type) => type.getProperties().map(({ name }) => name));
  return [...new Set(names)];
}
