// Python's format specifications, as in f"{x:>8.1%}".
import { asArray, NDArray } from "../array/ndarray";
import { inlineText } from "../array/print";
import { textOf } from "./print";

const SPECIFICATION =
  /^(?:(?<fill>[^])?(?<align>[<>=^]))?(?<sign>[-+ ])?(?<z>z)?(?<alternate>#)?(?<zero>0)?(?<width>\d{1,4})?(?<group>[,_])?(?:\.(?<precision>\d{1,3}))?(?<type>[bdeEfFgGnosxX%])?$/u;
const BASES: Record<string, number> = { b: 2, o: 8, d: 10, x: 16, X: 16 };

type Specification = Partial<Record<string, string>>;

/** x times 10 to the given power, rounded exactly. A half goes to the even neighbour, unlike in `toFixed`. */
function scaled(x: number, power: number): string {
  let denominator = 1n;
  for (; !Number.isInteger(x); x *= 2) denominator *= 2n;
  const numerator = BigInt(x) * 10n ** BigInt(Math.max(power, 0));
  denominator *= 10n ** BigInt(Math.max(-power, 0));
  const [whole, twiceRest] = [numerator / denominator, 2n * (numerator % denominator)];
  const up = twiceRest > denominator || (twiceRest === denominator && whole % 2n === 1n);
  return String(up ? whole + 1n : whole);
}

/** A number that is not negative, with exactly so many decimals. */
function fixed(x: number, decimals: number): string {
  const digits = scaled(x, decimals).padStart(decimals + 1, "0");
  return decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}

/** The digits d.ddd and the power of ten, after rounding to so many decimals. */
function scientific(x: number, decimals: number): [mantissa: string, power: number] {
  let power = Number(x.toExponential(30).split("e")[1]);
  if (scaled(x, decimals - power).length > decimals + 1) power++;
  const digits = scaled(x, decimals - power).padEnd(decimals + 1, "0");
  return [decimals === 0 ? digits : `${digits[0]}.${digits.slice(1)}`, power];
}

function exponentText(power: number): string {
  return `e${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
}

/** The type `g`, or no type: so many significant digits, with an exponent only if it is needed. */
function general(x: number, digits: number, { type, alternate }: Specification): string {
  const [mantissa, power] = scientific(x, digits - 1);
  const trim = (text: string): string =>
    alternate || !text.includes(".") ? text : text.replace(/\.?0*$/, "");
  if (power < -4 || power >= (type ? digits : digits - 1))
    return trim(mantissa) + exponentText(power);
  const plain = trim(fixed(x, digits - 1 - power));
  return type || plain.includes(".") ? plain : `${plain}.0`;
}

/** A number that is not negative, without padding. */
function magnitude(x: number, specification: Specification): string {
  const { type = "", precision } = specification;
  const decimals = Number(precision ?? 6);
  if (type === "%") return `${magnitude(100 * x, { type: "f", precision })}%`;
  if (!Number.isFinite(x)) return Number.isNaN(x) ? "nan" : "inf";
  if (type in BASES) {
    if (Number.isInteger(x)) return BigInt(x).toString(BASES[type]);
    throw new RangeError(
      `format: "${type}" needs a whole number, not ${x}. Use ".0f" to round it.`,
    );
  }
  if (/f/i.test(type)) return fixed(x, decimals);
  if (/e/i.test(type)) {
    const [mantissa, power] = scientific(x, decimals);
    return mantissa + exponentText(power);
  }
  if (precision !== undefined || /g/i.test(type) || (type && !Number.isInteger(x))) {
    return general(x, Math.max(decimals, 1), specification);
  }
  const [mantissa, power] = x.toExponential().split("e");
  return x !== 0 && (x < 1e-4 || x >= 1e16) ? mantissa + exponentText(Number(power)) : String(x);
}

function padded(sign: string, text: string, specification: Specification, usual: string): string {
  const { zero, fill = zero ?? " ", align = usual, width = 0 } = specification;
  const missing = Math.max(Number(width) - [...(sign + text)].length, 0);
  if (align === "=") return sign + fill.repeat(missing) + text;
  const before = align === ">" ? missing : align === "^" ? Math.floor(missing / 2) : 0;
  return fill.repeat(before) + sign + text + fill.repeat(missing - before);
}

function numberText(x: number, specification: Specification): string {
  const {
    type = "",
    group,
    zero,
    z,
    alternate,
    width = 0,
    fill = zero,
    align = zero ? "=" : ">",
  } = specification;
  let text = magnitude(Math.abs(x), specification);
  const signed = x < 0 || (Object.is(x, -0) && !(type in BASES) && type !== "");
  const negative = signed && !(z && parseFloat(text) === 0);
  let sign = negative ? "-" : (specification.sign?.replace("-", "") ?? "");
  if (alternate && BASES[type] && type !== "d") sign += `0${type}`;
  else if (alternate && !(type in BASES) && type) text = text.replace(/^\d+(?![.\d])/, "$&.");
  if (group && Number.isFinite(x)) {
    const inFours = /[box]/i.test(type);
    const places = inFours ? /\B(?=(\w{4})+$)/g : /\B(?=(\d{3})+$)/g;
    const grouped = (): string =>
      text.replace(inFours ? /^\w+/ : /^\d+/, (whole) => whole.replace(places, group));
    // Leading zeros are grouped like the other digits.
    while (fill === "0" && align === "=" && (sign + grouped()).length < Number(width))
      text = `0${text}`;
    text = grouped();
  }
  return padded(sign, /[EFGX]/.test(type) ? text.toUpperCase() : text, specification, align);
}

/**
 * Writes a value by one of Python's format specifications, which is the text after the colon in an
 * f-string. For an array, the specification applies to each entry.
 * @example format(0.12345, ">8.1%") // "   12.3%"
 * @example `loss = ${format(2 / 3, ".3f")}` // "loss = 0.667"
 * @example format(1234567, ",") // "1,234,567"
 */
export function format(value: unknown, specification = ""): string {
  const parts: Specification | undefined = SPECIFICATION.exec(specification)?.groups;
  if (typeof specification !== "string" || !parts) {
    throw new RangeError(
      `format: ${JSON.stringify(specification)} is not a format specification. Write what follows the colon in an f-string, as in format(x, "8.3f").`,
    );
  }
  const numeric = parts.type !== undefined && parts.type !== "s";
  if (typeof value === "number" && parts.type !== "s") return numberText(value, parts);
  if (typeof value === "boolean" && numeric) return numberText(Number(value), parts);
  if (specification && (value instanceof NDArray || (numeric && typeof value === "object"))) {
    return inlineText(asArray(value as NDArray).block, (x) => numberText(x, parts));
  }
  if (numeric)
    throw new TypeError(`format: "${specification}" needs a number, not ${JSON.stringify(value)}.`);
  const text = [...textOf(value)].slice(0, Number(parts.precision ?? Infinity)).join("");
  return padded("", text, parts, "<");
}
