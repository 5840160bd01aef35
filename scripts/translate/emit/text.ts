// Strings, and Python's three ways to format them. Each becomes a template string.
import type { Value } from "../../python-names/entry";
import { isNumber, kind } from "../../python-names/kinds";
import { decline } from "../infer/program";
import type { Scope } from "../infer/scope";
import type { TextPart } from "../parse/tree";
import { mayBeNumber, toNumber } from "./convert";
import { translate } from "./expressions";
import { nthItem } from "./indexing";
import { callSpecial, textValue } from "./members";
import { hasSpecial } from "./operators";
import { quoted } from "./render";
import type { Argument } from "./table-calls";

/** Text, or the code of a value to put into it. */
type Piece = string | { code: string };

function template(pieces: Piece[]): Value {
  if (pieces.every((piece) => typeof piece === "string")) return textValue(pieces.join(""));
  const escaped = (text: string): string =>
    quoted(text)
      .slice(1, -1)
      .replace(/\\(.)/g, (pair, letter) => (letter === '"' ? letter : pair))
      .replace(/`|\$(?=\{|$)/g, "\\$&");
  const runs = pieces.reduce<Piece[]>(
    (all, piece) =>
      typeof piece === "string" && typeof all.at(-1) === "string"
        ? all.with(-1, all.at(-1) + piece)
        : [...all, piece],
    [],
  );
  const [only] = runs.filter((piece) => piece !== "");
  const isAlone =
    runs.filter((piece) => piece !== "").length === 1 &&
    typeof only === "object" &&
    /^(format|str)\(/.test(only.code) &&
    only.code.endsWith('")');
  const inside = runs.map((piece) =>
    typeof piece === "string"
      ? escaped(piece).replace(/\\\$(?=$)/, () => "$")
      : `\${${piece.code}}`,
  );
  return { code: isAlone ? only.code : `\`${inside.join("")}\``, kind: kind("str") };
}

/** An object whose class says how it is shown becomes that text. */
export function ownText(scope: Scope, value: Value): Value {
  const method = ["__str__", "__repr__"].find(
    (name) => value.kind.is === "instance" && hasSpecial(value.kind, name),
  );
  return method ? callSpecial(scope, value, method, []) : value;
}

/** Code that a template string shows as Python's `str` would. */
function shown(scope: Scope, value: Value): Piece {
  const { code, kind: given } = ownText(scope, value);
  if (!given.optional && (isNumber(given) || ["str", "array", "numeric"].includes(given.is)))
    return { code };
  return { code: `${scope.program.library("str")}(${code})` };
}

function field(
  scope: Scope,
  value: Value,
  conversion: string | undefined,
  spec: Value | undefined,
): Piece {
  const { program } = scope;
  if (
    conversion &&
    conversion !== "s" &&
    !mayBeNumber(value.kind) &&
    value.kind.is !== "list" &&
    value.kind.is !== "tuple"
  ) {
    if (value.kind.is !== "str" || spec) decline("repr has no translation");
    return { code: `${program.library("str")}([${value.code}]).slice(1, -1)` };
  }
  if (!spec || spec.kind.literal === "" || spec.kind.literal === "s") return shown(scope, value);
  const isText = conversion !== undefined && value.kind.is !== "str";
  const isConverted = !isText && (value.kind.is === "bool" || value.kind.is === "array");
  const argument = isText
    ? `${program.library("str")}(${value.code})`
    : isConverted
      ? toNumber(scope, value).code
      : value.code;
  return { code: `${program.library("format")}(${argument}, ${spec.code})` };
}

export function formattedText(scope: Scope, parts: TextPart[]): Value {
  return template(
    parts.map((part) =>
      typeof part === "string"
        ? part
        : field(
            scope,
            translate(scope, part.value),
            part.conversion,
            part.spec && formattedText(scope, part.spec),
          ),
    ),
  );
}

function literalOf({ kind: { literal }, code }: Value): string {
  const isWritten =
    typeof literal === "string" &&
    (code.startsWith('"') || code.startsWith('("') || /^\w+$/.test(code));
  return isWritten ? literal : decline("a format that is not a fixed string has no translation");
}

/** `"…".format(…)` */
export function methodFormat(scope: Scope, format: Value, given: Argument[]): Value {
  const positional = given.filter(({ keyword }) => !keyword);
  const starred =
    positional.at(-1)?.isSpread && !positional.at(-1)!.hasEffects ? positional.pop() : undefined;
  const nth = (k: number): Argument | undefined =>
    positional[k] ??
    (starred && nthItem(scope, translate(scope, starred.node!), k - positional.length));
  const used: Argument[] = [];
  let next = 0;
  const pieces = literalOf(format)
    .split(/(\{\{|\}\}|\{[^{}]*\})/)
    .map((text, k): Piece => {
      if (k % 2 === 0) return /[{}]/.test(text) ? decline("this format has no translation") : text;
      if (text === "{{" || text === "}}") return text[0];
      const [, name, conversion, spec] =
        /^\{(\w*)(?:!(\w))?(?::([^]*))?\}$/.exec(text) ?? decline("this format has no translation");
      const value = /^\d*$/.test(name)
        ? nth(name ? Number(name) : next++)
        : given.find(({ keyword }) => keyword === name);
      if (!value || positional.some(({ isSpread }) => isSpread))
        decline("this format has no translation");
      used.push(value);
      return field(scope, value, conversion, spec ? textValue(spec) : undefined);
    });
  const [before, after] = [given, used].map((values) =>
    values.filter(({ hasEffects }) => hasEffects),
  );
  if (before.length !== after.length || before.some((value, k) => value !== after[k]))
    decline("the translation would change the order or the number of these calls");
  return template(pieces);
}

/** `"…" % values` */
export function percentFormat(scope: Scope, format: Value, values: Argument): Value {
  const texts = literalOf(format).split(/(%[-+ #0]*\d*(?:\.\d*)?[^])/);
  const count = texts.filter((text, k) => k % 2 === 1 && text !== "%%").length;
  const isTuple = values.kind.is === "tuple" || values.kind.frozen;
  if (isTuple && !values.items && values.hasEffects && count > 1)
    decline("the values of this format would be computed twice");
  const nth = (k: number): Value => nthItem(scope, values, k);
  const items = isTuple
    ? (values.items ?? Array.from({ length: count }, (_, k) => nth(k)))
    : [values];
  if (items.length !== count) decline("this format has no translation");
  let next = 0;
  return template(
    texts.map((text, k): Piece => {
      if (k % 2 === 0 || text === "%%") return k % 2 === 0 ? text : "%";
      const [, flags, width, digits, letter] =
        /^%([-+ #0]*)(\d*)(\.\d*)?([diufFeEgGsr])$/.exec(text) ??
        decline(`the format ${text} has no translation`);
      const item = items[next++];
      const precision = digits === "." ? ".0" : (digits ?? "");
      if ("sr".includes(letter))
        return field(
          scope,
          item,
          letter,
          textValue(`${width ? (flags.includes("-") ? "<" : ">") : ""}${width}${precision}`),
        );
      const number =
        ["never", "unknown"].includes(item.kind.is) ||
        (item.kind.is === "numeric" && !"diu".includes(letter))
          ? item
          : toNumber(scope, item);
      const sign = flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
      const start = flags.includes("-")
        ? `<${sign}`
        : `${sign}${flags.includes("#") ? "#" : ""}${flags.includes("0") ? "0" : ""}`;
      if (!"diu".includes(letter))
        return field(scope, number, undefined, textValue(`${start}${width}${precision}${letter}`));
      if (precision && precision !== ".0" && precision !== ".1")
        decline(`the format ${text} has no translation`);
      const whole =
        number.kind.is === "int"
          ? number
          : { code: `Math.trunc(${number.code})`, kind: kind("int") };
      return field(
        scope,
        whole,
        undefined,
        start || width ? textValue(`${start}${width}d`) : undefined,
      );
    }),
  );
}

export function printCall(scope: Scope, given: Argument[]): Value {
  const values = given.filter(({ keyword }) => !keyword);
  const option = (name: string): Argument | undefined =>
    given.find(({ keyword }) => keyword === name);
  const [sep, end] = [option("sep"), option("end")];
  if (given.some(({ keyword }) => keyword && !["sep", "end", "flush"].includes(keyword)))
    decline("print with file= has no translation");
  const print = (codes: string[]): Value => ({
    code: `${scope.program.library("print")}(${codes.join(", ")})`,
    kind: kind("None"),
  });
  if (!sep && (!end || end.kind.literal === "\n"))
    return print(values.map((value) => (value.isSpread ? value : ownText(scope, value)).code));
  if (values.some(({ isSpread }) => isSpread))
    decline("print with * and sep= or end= has no translation");
  const piece = (value: Value): Piece =>
    value.code.startsWith('"') ? (value.kind.literal as string) : shown(scope, value);
  const pieces = values.flatMap((value, k) =>
    k === 0 ? [piece(value)] : [sep ? piece(sep) : " ", piece(value)],
  );
  if (!end) return print([template(pieces).code]);
  return {
    code: `process.stdout.write(${template([...pieces, piece(end)]).code})`,
    kind: kind("None"),
  };
}
