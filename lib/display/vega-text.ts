// Users' text in a vega spec. vega's parser reads a string such as "if" or "constructor" as the name
// of a signal, both in an expression and as a title, so such a word gets a space of no width.

function inert(text: string): string {
  return text === "if" || text in Object.prototype ? `${text}\u200b` : text;
}

/** A string or a list of them, as part of a vega expression. */
export function literal(text: string | readonly string[]): string {
  if (typeof text !== "string") return `[${text.map(literal)}]`;
  return JSON.stringify(inert(text)).replace(/[\u2028\u2029]/g, " ");
}

const TITLES = ["title", "subtitle", "text"];

/** A copy of a spec in which every title is safe. Its data is left as it is. */
export function withInertTitles<T>(spec: T, key = ""): T {
  if (typeof spec === "string") return (TITLES.includes(key) ? inert(spec) : spec) as T;
  if (typeof spec !== "object" || spec === null || ["data", "datasets"].includes(key)) return spec;
  if (Array.isArray(spec)) return spec.map((entry) => withInertTitles(entry, key)) as T;
  const entries = Object.entries(spec).map(([name, value]) => [name, withInertTitles(value, name)]);
  return Object.fromEntries(entries);
}
