// Numbers and users' text, as they are written into outputs.
import { limitsOf } from "./values";

/**
 * Writes a number with at most `digits` significant digits, but with all its whole digits.
 * @example formatNumber(0.123456) // "0.1235"
 */
export function formatNumber(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "∞");
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-3 || size >= 1e15)) {
    return Number(value.toPrecision(digits)).toExponential().replace("+", "");
  }
  const rounded = size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
  return size >= 1e4
    ? rounded.toLocaleString("en", { maximumFractionDigits: 20 })
    : String(rounded);
}

/** Whether the text is a number as this file writes one, such as "-1,200", "6.5e-5" or "81.3%". */
export function readsAsNumber(text: string): boolean {
  return /^-?(∞|\d[\d.,]*(e[-+]?\d+)?%?)$/.test(text);
}

/** For typeset output: a number gets true minus signs in place of its hyphens, and other text stays as it is. */
export function withMinusSigns(text: string): string {
  return readsAsNumber(text) ? text.replaceAll("-", "−") : text;
}

/**
 * Writes a fraction as a percentage.
 * @example percent(0.8126) // "81.3%"
 */
export function percent(fraction: number, decimals = 1): string {
  return `${(100 * fraction).toFixed(decimals)}%`;
}

export function escapeXml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Text that Markdown shows as it is. MathJax reads the finished page, where no escape survives, but
 * it never pairs delimiters that stand in elements of their own. Nor does the PDF curl quotation
 * marks that do.
 */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/\s*\n\s*/g, " ")
    .replace(
      /[$\\&<>`*[\]|#~"]|(?<![a-z])'|(?<![a-z\d])_|_(?![a-z\d])|^[-+=](?![\d.∞])|@(?=@)|(?<=^\d+)[.)](?= )|:(?=\/\/)/gi,
      (character) => {
        const entity = `&#${character.charCodeAt(0)};`;
        return `$\\"'`.includes(character) ? `<span>${entity}</span>` : entity;
      },
    );
}

/** Each number with `digits` significant digits, or with as many more as keep different ones apart. */
export function distinctNumbers(values: readonly number[], digits = 4): string[] {
  const texts = values.map((value) => formatNumber(value, digits));
  return new Set(texts).size >= new Set(values).size || digits >= 17
    ? texts
    : distinctNumbers(values, digits + 1);
}

export function fixed(value: number, decimals: number, grouped = false): string {
  const text = value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
  return grouped ? text.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ",")) : text;
}

/**
 * One format for numbers that stand together: the same decimal places, enough for `digits` significant
 * digits of the largest and `leastDigits` of the smallest, or else exponents throughout.
 */
export function columnFormat(
  values: ArrayLike<number>,
  digits = 4,
  leastDigits = 3,
): (value: number) => string {
  const sizes = Array.from(values, Math.abs).filter((size) => size > 0 && size < Infinity);
  const powers = sizes.map((size) => Math.floor(Math.log10(Number(size.toPrecision(digits)))));
  const [least, most] = limitsOf([powers]);
  /** The fewest places, up to `places`, that show all that `places` would. */
  const fewest = (places: number, write: (size: number, places: number) => string): number =>
    places > 0 &&
    sizes.every((size) => Number(write(size, places - 1)) === Number(write(size, places)))
      ? fewest(places - 1, write)
      : places;
  let format: (value: number) => string;
  if (
    (leastDigits > 0 ? least : most) < -4 ||
    most >= 15 ||
    (leastDigits > 0 && least < -1 && most - least > 6)
  ) {
    const places = fewest(digits - 1, (size, count) => size.toExponential(count));
    format = (value) => (value === 0 ? "0" : value.toExponential(places).replace("+", ""));
  } else {
    const wanted =
      sizes.length > 0 ? Math.max(0, digits - 1 - most, leastDigits && leastDigits - 1 - least) : 0;
    const places = fewest(wanted, (size, count) => size.toFixed(count));
    format = (value) => fixed(value, places, most >= 4);
  }
  return (value) => (Number.isFinite(value) ? format(value) : formatNumber(value));
}
