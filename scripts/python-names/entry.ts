// The format of the table of Python's names. An entry reads: Python, ours, the kind of the result.
//
//   ["numpy.pi", "Math.PI", "float"]
//   ["numpy.eye(N: int, M?: int)", "np.eye($N, $M)", "float matrix"]
//   ["sklearn.linear_model.Ridge(alpha: number = 1)", "new Ridge({ lambda: $alpha / 2 })", "Ridge"]
//   ["Ridge.coef_", "np.array($self.weights)", "float vector"]
//   ["Axes.plot(*data: arraylike|str, label?: str, ~zorder?: any)", "$self.plot($data, $keywords)"]
//
// PYTHON is a name with its module's full path, or a member of a kind (`DataFrame.head`). Without
// brackets it is a constant or an attribute. Entries with one name are tried in order, and the first
// whose parameters accept the arguments is used. If none does, the statement is declined.
//
//   name: kind        a required parameter, by position or by keyword
//   name?: kind       an optional one
//   name: kind = 1    an optional one, with the TypeScript to use when it is left out
//   ~name?: kind      accepted and dropped, because it changes no result
//   *                 the parameters after it are given only by keyword
//   *name: kind       any number of arguments, which `$name` writes with commas between them
//   **name: kind      any other keywords, which `$name` writes as an object
//   self: kind        as the first parameter, narrows the receiver, as in `self: Series<str>`
//
// Operators and brackets are Python's special methods: `__add__`, `__radd__`, `__lt__`, `__neg__`,
// `__invert__`, `__and__`, `__contains__`, `__len__`, `__call__`, `__iter__` (whose result is a
// list), `__getitem__` and `__setitem__` (`a[i, j]` passes two indices, and the value comes last),
// `__delitem__`, `__getattr__(name: str)` and `__setattr__(name: str, value: …)`. A kind with an
// `__array__` entry is accepted wherever an `array` or `arraylike` is, and is converted by it.
//
// OURS is a TypeScript expression, in which `$name` is an argument and `$self` is the receiver.
// `$name$0` is the first item of an argument that is written out as a list.
// Brackets are added where needed. A property or a last argument that uses an omitted parameter is
// left out, as is a last `{}`. `$keywords` is an object of the given keyword-only arguments that are
// not used elsewhere, in camel case, and `...$keywords` puts them into another object. `$claim` is the
// Python statement as a string, for a check. Other free
// names are imported from psetbook. "" drops the statement. `$self = …` stands for a change in
// place, and is used only where no other name can refer to the same object.
//
// KINDS, for parameters and results (see kinds.ts):
//
//   int  float  number  bool  str  None  any
//   array  vector  matrix    an NDArray, perhaps with its type of entry first: `int vector`
//   numeric                  a number or an NDArray
//   arraylike                a number, an NDArray, or (nested) lists of numbers
//   list<K>  tuple<K, L>  set<K>  record<V> (an object)  map<K, V> (a Map)
//   iterable<K>              anything that Python can loop over, converted to a list
//   items<K>                 the same, but left as anything that `for … of` accepts
//   function<A, B, R>        a callback that is given an A and a B, and returns an R
//   slice                    `1:3`, written as the text "1:3". A lone colon also matches ":"
//   "mean"  0  True          exactly this value
//   K|L                      either (parameters only)
//   Ridge  Series<str>       a class of the table
//   $name  item<$name>  result<$name>    an argument's kind, its items' kind, or what it returns
//
// A parameter converts where Python's meaning is certain: an array with one entry to a `number`,
// a `numeric` to an `array`, a tuple to a `list`. An entry that needs no conversion is preferred.
import type { Kind } from "./kinds";

/** A translated expression. */
export interface Value {
  /** TypeScript that needs no further brackets. */
  code: string;
  kind: Kind;
  /** The items of a `*name` parameter, or of a list or tuple that is written out. */
  items?: Value[];
  /** The entries of a dictionary that is written out. */
  entries?: [key: Value, value: Value][];
  /** The bounds of a slice. */
  bounds?: { start?: Value; stop?: Value; step?: Value };
  /** Whether evaluating it may change something, such as the state of the random numbers. */
  hasEffects?: boolean;
}

/** The arguments of a call by their parameters' names, with `self`. Omitted ones are absent. */
export type Arguments = Record<string, Value>;

export interface Details {
  /** Our spelling of a parameter's literal values, as TypeScript. Any other value is declined. */
  values?: Record<string, Record<string, string>>;
  /** The parameter (or "self") that the call changes in place. */
  changes?: string;
  /** The kind that the changed value has afterwards. */
  becomes?: Result;
  /** The parameter (or "self") with which the result shares its entries in NumPy. */
  viewOf?: string;
  /** Whether the call draws random numbers or reads on in a file, so that its order among other calls matters. */
  random?: boolean;
  /** The template to show in an error message, where OURS needs more than the parameters' kinds. */
  hint?: string;
}

/** What is known of the course's files. */
export interface CourseData {
  /** The kind of each column of a table, as it is read with these options. */
  columnsOf?(file: string, options: object): Record<string, Kind> | undefined;
}

export type Result = string | ((args: Arguments, course: CourseData) => Kind | string);

/** A function returns a template, undefined to pass the call on to the next entry, or null to decline it. */
export type Ours = string | ((args: Arguments, course: CourseData) => string | undefined | null);

/** The result is None unless it is given. */
export type Entry = [python: string, ours: Ours, result?: Result, details?: Details];

export interface ClassEntry {
  /** The TypeScript type, for annotations. It is `any` unless given. */
  type?: string;
  /** The class whose entries this one also has. */
  extends?: string;
}

/** One file of the table. */
export interface Names {
  entries: Entry[];
  classes?: Record<string, ClassEntry>;
  /** Other paths to a name or a module, such as `{ pylab: "matplotlib.pyplot" }`. */
  aliases?: Record<string, string>;
}
