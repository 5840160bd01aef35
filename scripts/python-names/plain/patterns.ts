// Python's regular expressions, for the patterns that mean the same in JavaScript.
import type { Arguments, Entry, Value } from "../entry";

/** Not `\w`, `\d` or `\b`, which cover all of Unicode only in Python. */
const ESCAPE = String.raw`\\[sSnrt$()*+./?[\\\]^{|}]`;
const CLASS = String.raw`\[\^?(?!\^)(?:${ESCAPE}|\\-|[^\\\]])+\]`;
/** Not `.`, `^` or `$`, which treat the ends of lines differently. */
const CHARACTER = String.raw`(?:${ESCAPE}|${CLASS}|[^\\[\](){}.^$*+?|])`;
const ITEM = String.raw`${CHARACTER}(?:(?:[*+?]|\{\d+(?:,\d*)?\})\??)?`;
const WITHOUT_GROUPS = new RegExp(String.raw`^(?:${ITEM}|\|)+$`);
const WITH_GROUPS = new RegExp(String.raw`^(?:${ITEM}|[|()])+$`);

/** A pattern that can match no text is left out, since the languages step past such matches differently. */
function expression({ kind: { literal } }: Value, allowed: RegExp): string | undefined {
  if (typeof literal !== "string" || !allowed.test(literal)) return undefined;
  try {
    const pattern = new RegExp(literal, "gu");
    return pattern.test("") ? undefined : String(pattern);
  } catch {
    return undefined;
  }
}

/** A backslash is special in Python's replacement, and a dollar sign in JavaScript's. */
function replacing(pattern: string | undefined, { repl }: Arguments): string | undefined {
  const { literal } = repl.kind;
  const isPlain = typeof literal === "string" && !/[\\$]/.test(literal);
  return pattern && isPlain ? `$string.replace(${pattern}, $repl)` : undefined;
}

/** Groups change what `split` and `findall` return. */
function listing(template: (pattern: string) => string): Entry[1] {
  return (args) => {
    const pattern = expression(args.pattern, WITHOUT_GROUPS);
    return pattern && template(pattern);
  };
}

export const PATTERNS: Entry[] = [
  ["re.compile(pattern: str)", ({ pattern }) => expression(pattern, WITH_GROUPS), "Pattern"],
  ["Pattern.sub(repl: str, string: str)", (args) => replacing("$self", args), "str"],
  [
    "re.sub(pattern: str, repl: str, string: str)",
    (args) => replacing(expression(args.pattern, WITH_GROUPS), args),
    "str",
  ],
  ["re.split(pattern: str, string: str)", listing((own) => `$string.split(${own})`), "list<str>"],
  [
    "re.findall(pattern: str, string: str)",
    listing((own) => `Array.from($string.match(${own}) ?? [])`),
    "list<str>",
  ],
];
