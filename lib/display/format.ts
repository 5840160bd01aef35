// Numbers and users' text, as they are written into outputs.

/** At most `digits` significant digits: 0.1235, 6.5e-5, 2024, 10,920. Whole digits are all kept. */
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

/** percent(0.8126) is "81.3%". */
export function percent(fraction: number, decimals = 1): string {
  return `${(100 * fraction).toFixed(decimals)}%`;
}

export function escapeXml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Text that Markdown shows as it is. MathJax reads the finished page, where no escape survives, but
 * it never pairs delimiters that stand in elements of their own.
 */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/\s*\n\s*/g, " ")
    .replace(
      /[$\\&<>`*[\]|#~]|(?<![a-z\d])_|_(?![a-z\d])|^[-+](?= )|(?<=^\d+)[.)](?= )|:(?=\/\/)/gi,
      (character) => {
        const entity = `&#${character.charCodeAt(0)};`;
        return "$\\".includes(character) ? `<span>${entity}</span>` : entity;
      },
    );
}
