// What is known about a Python value before it runs, and the notation for that in the table.

export type Literal = string | number | boolean;
export type Dtype = "int" | "float" | "bool" | "uint8";

export interface Kind {
  /**
   * One of int, float, number (either), bool, str, None, array, numeric, arraylike, list, tuple,
   * set, record, map, iterator, function, slice, or a class's name. "unknown" could be anything,
   * and "never" is the kind of an empty list's items. "any", "iterable" and "either" only match.
   */
  is: string;
  /** The kinds in angle brackets: a list's items, a tuple's, a map's keys and values. */
  of?: Kind[];
  /** The value itself. */
  literal?: Literal;
  /** Whether a number cannot be negative, or a list of them holds no negative one. */
  natural?: boolean;
  /** How many products in a row made an integer. One that a loop multiplies reaches the most. */
  products?: number;
  /** Whether the value may be None instead. */
  optional?: boolean;
  /** An array's number of axes. */
  rank?: number;
  /** The most axes that an array of unknown rank can have. */
  maxRank?: number;
  /** Whether an array of unknown rank may have no axes, and so stand for a Python number. */
  maybeScalar?: boolean;
  dtype?: Dtype;
  /** Whether an array holds integers on some paths, and floats on others. */
  mayBeInt?: boolean;
  /** Whether a matrix may have been made with one column, or with one row. */
  isColumn?: boolean;
  isRow?: boolean;
  /** The kinds of a record's keys, or of a frame's columns, where they are known. */
  fields?: Record<string, Kind>;
  /** Whether a list stands for a tuple whose length is unknown, such as a shape. */
  frozen?: boolean;
  /** Whether this is only assumed, of a value that the student has yet to compute. */
  isGuess?: boolean;
  /** The variables whose entries this array shares in NumPy. */
  viewOf?: string[];
  /** The indices that made this view of a whole variable, as code. */
  selects?: string[];
  /** The translator's records of where the value was made: functions, classes or dictionaries. */
  origins?: object[];
}

const RANKS: Record<string, number | undefined> = { array: undefined, vector: 1, matrix: 2 };
const TOKEN = /"[^"]*"|-?[\d.]+(?:e-?\d+)?|\$?\w+|\S/g;
const parsed = new Map<string, Kind>();

export function literalKind(literal: Literal): Kind {
  if (typeof literal === "string") return { is: "str", literal };
  if (typeof literal === "boolean") return { is: "bool", literal };
  return { is: Number.isInteger(literal) ? "int" : "float", literal, natural: literal >= 0 };
}

/** Reads the table's notation, such as `list<int vector>|None`. The result must not be changed. */
export function kind(text: string): Kind {
  if (parsed.has(text)) return parsed.get(text)!;
  const tokens = [...(text.match(TOKEN) ?? [])];
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;

  function single(): Kind {
    const word = tokens.shift() ?? "";
    if (word === "True" || word === "False") return literalKind(word === "True");
    if (/^["\d.-]/.test(word)) return literalKind(word[0] === '"' ? word.slice(1, -1) : +word);
    if (!/^[$\w]/.test(word)) throw new Error(`"${text}" is not a kind.`);
    if (word === "natural") return { is: "int", natural: true };
    if (Object.hasOwn(RANKS, word)) return { is: "array", rank: RANKS[word] };
    if (Object.hasOwn(RANKS, tokens[0])) return { ...single(), dtype: word as Dtype };
    if (!take("<")) return { is: word };
    const of = [either()];
    while (take(",")) of.push(either());
    if (!take(">")) throw new Error(`"${text}" lacks a ">".`);
    return { is: word, of };
  }
  function either(): Kind {
    const of = [single()];
    while (take("|")) of.push(single());
    return of.length === 1 ? of[0] : { is: "either", of };
  }

  const result = either();
  if (tokens.length > 0) throw new Error(`"${text}" is not a kind.`);
  parsed.set(text, result);
  return result;
}

export function isNumber({ is }: Kind): boolean {
  return is === "int" || is === "float" || is === "number";
}
