// All that is shared while one course is translated.
import type { Course } from "../course";
import { leftAsItIs, parse, parseDoctest } from "../parse/index";
import type { Of, Param, Stmt } from "../parse/tree";
import { nodesIn } from "../parse/walk";
import { Facts } from "./facts";
import type { DictionarySite } from "./join";
import type { Scope } from "./scope";

/** Evidence is used from the surest kind down. Each stage runs until nothing changes. */
export enum Stage {
  /** Only what literals, the table and calls show. */
  Certain,
  /** Also the uses of what a declined statement or the student is to compute. */
  Results,
  /** Also the docstrings and the uses of the parameters of functions that nothing mentions. */
  Unmentioned,
  /** The same for every parameter that is still without a kind. */
  All,
}

export interface Func {
  node: Of<"def"> | Of<"lambda">;
  /** Without `self`. */
  params: Param[];
}

export interface Class {
  node: Of<"class">;
  base?: Class;
  subclasses: Set<Class>;
}

/** A statement has no certain translation. It is no Error, because many are thrown in each round. */
export class Decline {
  constructor(
    readonly reason: string,
    readonly isConsequence = false,
  ) {}
}

export function decline(reason: string): never {
  throw new Decline(reason);
}

const [MAX_EACH, MAX_IN_ALL] = [100_000, 1_000_000];
const TOO_LONG =
  "the translator reads at most 100,000 characters of a cell or file, and a million in all";

const RESERVED = new Set(
  `arguments await case catch const debugger default delete do enum eval export exports extends false
  function globalThis implements instanceof interface let module new null package private protected
  public require static super switch this throw true typeof undefined var void Array Boolean Date
  Error Infinity JSON Map Math NaN Number Object Promise Record Set String Symbol console performance
  process`.split(/\s+/),
);

export class Program {
  readonly facts = new Facts();
  stage = Stage.Certain;
  /** Statements that translate, but must be declined for what a later pass found. */
  readonly vetoes = new Map<Stmt, string>();
  /** The names that are imported from psetbook. */
  readonly libraryNames = new Set(["unanswered"]);
  /** Every name and attribute that the course mentions. */
  readonly mentions = new Set<string>();
  readonly functions = new Map<object, Func>();
  readonly classes = new Map<object, Class>();
  readonly dictionaries = new Map<object, DictionarySite>();
  readonly moduleBodies = new Map<string, Stmt[] | undefined>();
  /** Whether `/` on integers may round down, as it does in Python 2. */
  isPython2 = false;

  /** The number of places that are surely left for the student. */
  gaps = 0;
  /** Whether the course uses `np.matrix` or sparse matrices, for which `*` is the matrix product. */
  hasMatrixClass = false;
  private characters = 0;

  // These two belong to the current round.
  modules = new Map<string, Scope>();
  /** Counts the calls that may change something. */
  effects = 0;

  constructor(readonly course: Course) {}

  /** Differs after any round that learned something. */
  get progress(): number {
    const maps = [...this.dictionaries.values()].flatMap(({ isMap, hasTuples }) =>
      [isMap, hasTuples].filter(Boolean),
    );
    return this.facts.version + this.vetoes.size + this.libraryNames.size + maps.length;
  }

  /** Parses a cell or a module, within the limit on size, and records the names in it. */
  read(source: string, isDoctest = false): Stmt[] {
    const fits = source.length <= MAX_EACH && (this.characters += source.length) <= MAX_IN_ALL;
    const body = !fits
      ? leftAsItIs(source, TOO_LONG)
      : isDoctest
        ? parseDoctest(source)
        : parse(source);
    this.gaps += nodesIn(body).filter((node) => node.type === "gap" && !node.isDoubtful).length;
    for (const node of nodesIn(body)) {
      if (node.type === "name" || node.type === "attribute")
        this.mentions.add(node.type === "name" ? node.id : node.name);
      if (node.type === "call")
        this.hasMatrixClass ||=
          /^((np|numpy)\.(as)?)?mat(rix)?$|(csr|csc|coo|lil|dok)_matrix$|sparse\./.test(
            node.callee.text,
          );
      if (node.type === "declined" || node.type === "unsupported")
        this.isPython2 ||= /^\s*print +["'\w]/m.test(node.text);
    }
    return body;
  }

  /** Notes that code such as "np.add" needs an import, and returns it. */
  library(code: string): string {
    this.libraryNames.add(/^\w+/.exec(code)![0]);
    return code;
  }

  /** As Python's own custom has it, `new` becomes `new_`. */
  nameFor(id: string): string {
    if (!RESERVED.has(id) && !this.libraryNames.has(id)) return id;
    let name = `${id}_`;
    while (this.mentions.has(name)) name += "_";
    return name;
  }
}
