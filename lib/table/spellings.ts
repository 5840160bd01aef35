// When two spellings are one category. A merge is always reported, and a doubtful one is refused.
import { maxBy, mean } from "../array/vector";
import { type Categorical, countLevels } from "./column";

/** What stays the same when only a name's case, spacing, width or final full stop differs. */
export function fold(text: string): string {
  return text
    .normalize("NFKC")
    .trim()
    .replace(/\s+/g, " ")
    .replace(/(?<=\w)\.$/, "")
    .toLowerCase();
}

/** In a code such as Aa, M, AAA, AAbb, Baa1 or mPa, the case may be all that there is to tell. */
function isCode(spelling: string): boolean {
  const letters = spelling.toLowerCase();
  if (/^((.)\2)+$/.test(letters)) return true;
  if (/^no\.?$|\p{L}{5}/u.test(letters)) return false;
  return !/(?!(.)\1\1)\p{L}{3}/u.test(letters) || /\d|\p{Ll}\p{Lu}/u.test(spelling);
}

/** Sentences; or phrases, names and ids that hardly repeat. A category can be a phrase too. */
function isFreeText({ levels, codes }: Categorical<string>): boolean {
  if (levels.length === 0) return true;
  const words = mean(levels.slice(0, 200).map((level) => level.split(/\s+/).length));
  const isProse = words >= 3 || levels.some((level) => /\w[!?]/.test(level));
  return words >= 5 || (levels.length > codes.length / 2 && (isProse || levels.length > 100));
}

/** Each rarer spelling of a category, with the most common one. */
export function rarerSpellings(column: Categorical<string>): Map<string, string> {
  const usual = new Map<string, string>();
  if (isFreeText(column)) return usual;
  const counts = countLevels(column);
  const tallies = column.levels.map((level, k) => ({ level, count: counts[k] }));
  for (const group of Map.groupBy(tallies, ({ level }) => fold(level)).values()) {
    group.sort((a, b) => (a.level < b.level ? 1 : -1));
    const best = maxBy(group, ({ count }) => count).level;
    for (const { level } of group) if (level !== best) usual.set(level, best);
  }
  return usual;
}

/** The report of these merges. It throws if one is between codes, unless the user has decided. */
export function reportMerges(name: string, merges: Map<string, string>, decided: boolean): string {
  const codes = [...merges].find(
    ([a, b]) => (isCode(a) || isCode(b)) && a.normalize() !== b.normalize(),
  );
  if (codes && !decided) {
    throw new Error(
      `in the column "${name}", "${codes[0]}" and "${codes[1]}" could be one category or two. Pass { caseSensitive: true } to keep them apart, or { caseSensitive: false } to merge them.`,
    );
  }
  const listed = [...merges].slice(0, 3).map(([from, to]) => `"${from}" is read as "${to}"`);
  const more = merges.size > 3 ? `, and ${merges.size - 3} more` : "";
  return `in the column "${name}", ${listed.join(", ")}${more}. { caseSensitive: true } keeps them apart.`;
}
