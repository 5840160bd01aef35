// The Python side of an entry: its name and its parameters.
import { kind, type Kind } from "./kinds";

export interface Parameter {
  name: string;
  kind: Kind;
  optional: boolean;
  /** The TypeScript to use when the argument is left out. */
  fallback?: string;
  isDropped: boolean;
  isRest: boolean;
  /** Whether it takes the keywords that no other parameter does. */
  isOthers: boolean;
  keywordOnly: boolean;
}

export function nameOf(python: string): string {
  return python.split("(", 1)[0];
}

/** Splits at the commas that are outside quotes and brackets. */
function splitAtCommas(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"]*"|[^]/g)) {
    if ("<([{".includes(token)) depth++;
    if (">)]}".includes(token)) depth--;
    if (token === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** Undefined for a constant or an attribute. */
export function parametersOf(python: string): Parameter[] | undefined {
  if (!python.includes("(")) return undefined;
  const parameters: Parameter[] = [];
  let keywordOnly = false;
  for (const text of splitAtCommas(python.slice(python.indexOf("(") + 1, -1))) {
    if (text !== "*") {
      const match = /^(~?)(\*{0,2})(\w+)(\??): ([^]+?)(?: = ([^]+))?$/.exec(text);
      if (!match) throw new Error(`${python}: "${text}" is not a parameter.`);
      const [, tilde, star, name, question, kindText, fallback] = match;
      const optional = Boolean(star || question || fallback);
      const marks = {
        isDropped: tilde !== "",
        isRest: star === "*",
        isOthers: star === "**",
        keywordOnly: keywordOnly || star === "**",
      };
      parameters.push({ name, kind: kind(kindText), optional, fallback, ...marks });
    }
    keywordOnly ||= /^~?\*/.test(text);
  }
  return parameters;
}
