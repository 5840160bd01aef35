// A series' `str`. A missing value stays missing, and passes no test.
import { checkOptions, integerFrom } from "../../core/options";
import { asCategorical, type Cell, columnOf, isMissing, tabulate } from "../../table/column";
import { isRecord } from "../../table/convert";
import type { Table } from "../../table/table";
import { mapLevels } from "./cells";
import { joinedText } from "./combine";
import { DataFrame } from "./frame";
import { columnFor, type Values } from "./selection";
import { Series } from "./series";

// Positions count characters, as Python's do. JavaScript's count an emoji twice.
const slice = (text: string, start?: number, end?: number): string =>
  [...text].slice(start, end).join("");
const place = (text: string, at: number): number => (at < 0 ? at : [...text.slice(0, at)].length);
const capitalized = (text: string): string =>
  slice(text, 0, 1).toUpperCase() + slice(text, 1).toLowerCase();
const everywhere = (pattern: RegExp): RegExp =>
  new RegExp(pattern, `${pattern.flags.replace("g", "")}g`);

function split(text: string, separator?: string | RegExp, most = Infinity): string[] {
  if (typeof separator === "string") {
    const parts = text.split(separator);
    return parts.length > most + 1
      ? [...parts.slice(0, most), parts.slice(most).join(separator)]
      : parts;
  }
  const source = separator ? text : text.trim();
  const cuts = [...source.matchAll(everywhere(separator ?? /\s+/))].slice(0, most);
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return source || separator ? starts.map((start, k) => source.slice(start, cuts[k]?.index)) : [];
}

function trimmed(
  text: string,
  characters: string | undefined,
  start: boolean,
  end: boolean,
): string {
  const isCut = (own?: string): boolean =>
    !!own && (characters === undefined ? !own.trim() : characters.includes(own));
  let [from, to] = [0, text.length];
  while (start && isCut(text[from])) from++;
  while (end && to > from && isCut(text[to - 1])) to--;
  return text.slice(from, to);
}

/** The methods on a series of text. */
export class TextMethods {
  /** @internal */
  constructor(private readonly table: Table) {
    const [{ type }] = table.columns;
    if (table.rows > 0 && !/string|category|datetime/.test(type)) {
      throw new TypeError('str needs a series of text. Convert it with asType("string").');
    }
    for (const [name, method] of Object.entries(this)) {
      if (typeof method !== "function") continue;
      Reflect.set(this, name, (...given: unknown[]) => {
        if (!given.some((own) => isRecord(own) && "inplace" in own)) return method(...given);
        throw new TypeError(`str.${name} cannot work in place. Use what it returns.`);
      });
    }
  }

  /** `onLists` is for the changes that also suit the lists that `split` makes. */
  private each(change: (text: string) => unknown, ifMissing: Cell = null, onLists = false): Series {
    const changed = (cell: Cell): unknown => {
      if (isMissing(cell)) return ifMissing;
      if (typeof cell === "string" || (onLists && Array.isArray(cell)))
        return change(cell as string);
      throw new TypeError(
        `${JSON.stringify(cell)} is not text. Use map, or asType("string") first.`,
      );
    };
    return new Series(this.table.map((column) => mapLevels(asCategorical(column), changed)));
  }

  private columnsOf(lists: Series, names: string[]): DataFrame {
    const rows = lists.values;
    const partsAt = (j: number): unknown[] => rows.map((row) => row?.[j]);
    return new DataFrame(
      this.table.withEntries(names.map((name, j) => [name, columnOf(partsAt(j), "string")])),
    );
  }

  /** The text in small letters. */
  toLowerCase = (): Series => this.each((text) => text.toLowerCase());
  /** The text in capitals. */
  toUpperCase = (): Series => this.each((text) => text.toUpperCase());
  /** The text with only its first letter a capital. */
  capitalize = (): Series => this.each(capitalized);
  /** The text with each word capitalised. */
  title = (): Series => this.each((text) => text.replace(/\p{L}+/gu, capitalized));
  /** The text without spaces, or without these characters, at both ends. */
  trim = (characters?: string): Series =>
    this.each((text) => trimmed(text, characters, true, true));
  /** The same as `trim`, at the start only. */
  trimStart = (characters?: string): Series =>
    this.each((text) => trimmed(text, characters, true, false));
  /** The same as `trim`, at the end only. */
  trimEnd = (characters?: string): Series =>
    this.each((text) => trimmed(text, characters, false, true));
  /** The text filled up at its start to this length. */
  padStart = (length: number, fill = " "): Series =>
    this.each((text) => text.padStart(length, fill));
  /** The number of characters, or of the parts that `split` made. */
  len = (): Series => this.each((text) => [...text].length, null, true);
  /** One character, or one of the parts that `split` made: pandas's `str[i]`. */
  get = (position: number): Series => this.each((text) => [...text].at(position), null, true);
  /** The same as `get`. */
  charAt = (position = 0): Series => this.get(position);
  /** The characters from `start` up to `end`. */
  slice = (start?: number, end?: number): Series => this.each((text) => slice(text, start, end));
  /** The same as `slice`, without negative positions. */
  substring = (start = 0, end?: number): Series => this.slice(Math.max(start, 0), end);
  /** This many characters from `start`. */
  substr = (start = 0, count?: number): Series => this.slice(start).str.slice(0, count);
  /** Whether the text starts with this. */
  startsWith = (part: string): Series => this.each((text) => text.startsWith(part), false);
  /** Whether the text ends with this. */
  endsWith = (part: string): Series => this.each((text) => text.endsWith(part), false);
  /** Whether the text holds this text, or a match of this pattern: pandas's `contains`. */
  includes = (part: string | RegExp): Series =>
    this.each(
      (text) => (typeof part === "string" ? text.includes(part) : text.search(part) >= 0),
      false,
    );
  /** The first position of this text, or −1. */
  indexOf = (part: string): Series => this.each((text) => place(text, text.indexOf(part)));
  /** The last position of this text, or −1. */
  lastIndexOf = (part: string): Series => this.each((text) => place(text, text.lastIndexOf(part)));
  /** The position of the first match, or −1. */
  search = (pattern: string | RegExp): Series =>
    this.each((text) => place(text, text.search(pattern)));
  /** The number of matches. */
  count = (pattern: RegExp): Series => this.findAll(pattern).str.len();
  /** The list of all matches, or of their first groups. */
  findAll = (pattern: RegExp): Series =>
    this.each((text) =>
      Array.from(text.matchAll(everywhere(pattern)), (match) => match[1] ?? match[0]),
    );
  /** The text this many times over. */
  repeat = (times: number): Series => this.each((text) => text.repeat(times));
  /** The text, a separator and another text. */
  join = (other: string, separator = " "): Series => this.concat(separator + other);

  /** Replaces every occurrence of a text, or every match of a pattern. */
  replace = (from: string | RegExp, to = ""): Series =>
    this.each((text) =>
      typeof from === "string"
        ? text.replaceAll(from, () => to)
        : text.replace(everywhere(from), to),
    );

  /** The list of the parts between separators, or between spaces. `n` limits the number of cuts. */
  split = (separator?: string | RegExp, options: { n?: number } = {}): Series => {
    checkOptions("str.split (splitColumns gives columns)", options, { n: integerFrom(1) });
    return this.each((text) => split(text, separator, options.n));
  };

  /** The parts as the columns of a frame: pandas's `split(expand=True)`. */
  splitColumns = (separator?: string | RegExp, options?: { n?: number }): DataFrame => {
    const parts = this.split(separator, options);
    return this.columnsOf(parts, tabulate(parts.str.len().max() || 0, String));
  };

  /** A frame with a column for each group of the pattern, from its first match. */
  extract = (pattern: RegExp): DataFrame => {
    const { length, groups = {} } = new RegExp(`${pattern.source}|`, pattern.flags).exec("")!;
    const names =
      Object.keys(groups).length === length - 1
        ? Object.keys(groups)
        : tabulate(length - 1, String);
    return this.columnsOf(
      this.each((text) => [...text.matchAll(everywhere(pattern))][0]?.slice(1)),
      names,
    );
  };

  /** The text with a value, a list or a series added at its end or, for the position 0, its start. */
  concat = (other: Values, position: 0 | 1 = 1): Series => {
    const added = columnFor(this.table, other);
    return new Series(
      this.table.map((own) => (position === 1 ? joinedText(own, added) : joinedText(added, own))),
    );
  };
}
