// The translation as a tree of lines. Whether an assignment declares its variable is settled last.
import type { Kind } from "../../python-names/kinds";
import { join } from "../infer/join";
import type { Decline } from "../infer/program";
import type { Stmt } from "../parse/tree";

export class Block {
  readonly lines: Line[] = [];
  /** The imports of the course's own modules, which belong at the top of a cell. */
  readonly imports: string[] = [];
  constructor(readonly parent?: Line) {}

  get root(): Block {
    return this.parent?.block.root ?? this;
  }
}

let lines = 0;

export class Line {
  readonly order = lines++;
  parts: (string | Block | Target)[] = [];
  /** Declarations that stand before the line. */
  readonly hoisted: string[] = [];
  /** Set where the statement is declined, even though its parts may have been written. */
  failure?: Decline;
  /** What a declined statement declares, such as "const X: NDArray". */
  declaration?: string;
  /** Whether a program that skips the declined statement would compute something else. */
  isNeeded = true;
  readonly entriesUsed: string[] = [];

  constructor(
    readonly block: Block,
    readonly statement?: Stmt,
  ) {
    block.lines.push(this);
  }

  /**
   * What goes before `unanswered(…)` as a statement. Without `void`, TypeScript takes the code after
   * it as unreachable, and may then give every variable there the type `never`.
   */
  get stopPrefix(): string {
    const { ancestry } = this;
    const end = ancestry.findIndex(({ statement }) => statement?.type === "def");
    const later = ancestry
      .slice(0, end < 0 ? undefined : end)
      .flatMap(({ block, order }) => block.lines.filter((line) => line.order > order));
    return later.some(
      ({ statement }) =>
        statement?.type !== "comment" && /\b(if|for|while|and|or)\b/.test(statement?.text ?? ""),
    )
      ? "void "
      : "";
  }

  /** This line and those around it, innermost first. */
  get ancestry(): Line[] {
    return [this, ...(this.block.parent?.ancestry ?? [])];
  }
}

/** The left side of an assignment, a loop's variables, a parameter, or a definition's name. */
export class Target {
  readonly definitions: Definition[] = [];
  /** "const" or "let", if the target declares its variables. */
  keyword?: string;
  annotation?: string;
  /** Whether TypeScript would not infer the right type from the value. */
  needsAnnotation = false;
  /** Whether it is a parameter whose default is null. */
  isNullable = false;
  /** Whether it holds only variables of this scope. */
  canDeclare = true;

  constructor(
    readonly style: "assignment" | "loop" | "parameter" | "function" | "function*" | "class",
    public text = "",
  ) {}
}

/** One assignment to a variable. Those that reach the same read are one variable in TypeScript. */
export class Definition {
  readonly reads: Line[] = [];
  /** For the value that a loop carries into its next turn, the assignments that may give it. */
  carries?: Definition[];
  /** Whether the student is expected to assign it again. */
  staysOpen = false;
  private parent?: Definition;

  constructor(
    readonly name: string,
    public kind: Kind,
    readonly line: Line,
    readonly target?: Target,
  ) {
    target?.definitions.push(this);
  }

  get representative(): Definition {
    return this.parent ? (this.parent = this.parent.representative) : this;
  }

  unite(other: Definition): void {
    const [a, b] = [this.representative, other.representative];
    if (a !== b) a.parent = b;
  }

  readAt(line: Line, alongWith: Definition): void {
    this.reads.push(line);
    this.unite(alongWith);
  }

  refine(kind: Kind): void {
    this.kind = join(this.kind, kind);
  }
}
