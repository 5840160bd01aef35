import { host } from "../core/host";
import { sum } from "../array/vector";
import { escapeMarkdown, formatNumber } from "./format";

export type ProseValue = number | string | boolean | readonly (number | string)[];

function asTex(value: number | string | boolean): string {
  const text = typeof value === "number" ? formatNumber(value) : String(value);
  if (/^-?[\d.,]+(e-?\d+)?%?$/.test(text)) {
    return text.replace(/e(.*)/, " \\times 10^{$1}").replaceAll(",", "{,}").replace("%", "\\%");
  }
  // Inside \text, MathJax and TeX disagree on escapes, so TeX's own characters stand between texts.
  const symbols: Record<string, string> = { "\\": "\\backslash ", "^": "\\wedge ", "~": "\\sim " };
  return text.replace(/([^\\^~{}$&#_%]+)|./gs, (piece, plain) =>
    plain ? `\\text{${plain}}` : (symbols[piece] ?? `\\${piece}`),
  );
}

function render(value: ProseValue, inMaths: boolean): string {
  if (Array.isArray(value)) return value.map((entry) => render(entry, inMaths)).join(", ");
  if (!["number", "string", "boolean"].includes(typeof value) || Number.isNaN(value)) {
    throw new TypeError(`md: cannot write ${String(value)} into the text.`);
  }
  const single = value as number | string | boolean;
  // The braces keep x^${12} one exponent.
  if (inMaths) return `{${asTex(single)}}`;
  return typeof single === "number" ? formatNumber(single) : escapeMarkdown(String(single));
}

/**
 * Shows Markdown with computed values in it. TeX needs no double backslashes, numbers get four
 * digits, and a string stays plain text.
 *
 *     md`The error is smallest at $\lambda = ${best.lambda}$.`;
 */
export function md(strings: TemplateStringsArray, ...values: ProseValue[]): void {
  if (!strings?.raw) throw new TypeError("md goes before a template, as in md`The mean is ${x}.`");
  const dollars = strings.raw.map(
    (raw) => (raw.match(/\\.|\$\$?/g) ?? []).filter((token) => token[0] === "$").length,
  );
  const pieces = strings.raw.map((raw, k) => {
    const inMaths = sum(dollars.slice(0, k + 1)) % 2 === 1 && sum(dollars.slice(k + 1)) > 0;
    const value = k < values.length ? render(values[k], inMaths) : "";
    // A value is written as maths, so it steps out of any \text{…} that it stands in.
    const [, textCommand] =
      (inMaths && /(\\text\w*\{)[^{}]*$/.exec(strings.raw.slice(0, k + 1).join(""))) || [];
    return raw.replaceAll("\\`", "`") + (textCommand ? `}${value}${textCommand}` : value);
  });
  const markdown = pieces.join("").trim();
  host.show({ data: { "text/markdown": markdown, "text/plain": markdown } });
}
