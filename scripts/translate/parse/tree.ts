// The small tree to which Python is lowered. Everything else becomes an "unsupported" node.

export interface Field {
  value: Expr;
  conversion?: string;
  spec?: TextPart[];
}
export type TextPart = string | Field;

export interface Param {
  name: string;
  star?: "*" | "**";
  annotation?: Expr;
  default?: Expr;
}

export interface Clause {
  target: Expr;
  source: Expr;
  conditions: Expr[];
}

/** A keyword without a name is `**options`. */
export interface Keyword {
  name?: string;
  value: Expr;
}

export type Collection = "list" | "set" | "dict" | "generator";

export type ExprFields =
  | { type: "name"; id: string }
  | { type: "number"; value: number; isInt: boolean }
  | { type: "string"; parts: TextPart[] }
  | { type: "constant"; value: boolean | null }
  | { type: "ellipsis" }
  | { type: "list"; items: Expr[] }
  | { type: "tuple"; items: Expr[] }
  | { type: "set"; items: Expr[] }
  | { type: "dict"; keys: Expr[]; values: Expr[] }
  | { type: "comprehension"; into: Collection; item: Expr; clauses: Clause[] }
  | { type: "unary"; op: string; operand: Expr }
  | { type: "binary"; op: string; left: Expr; right: Expr }
  | { type: "logical"; op: "and" | "or"; left: Expr; right: Expr }
  | { type: "compare"; ops: string[]; operands: Expr[] }
  | { type: "conditional"; test: Expr; then: Expr; otherwise: Expr }
  | { type: "lambda"; params: Param[]; result: Expr }
  | { type: "call"; callee: Expr; args: Expr[]; keywords: Keyword[] }
  | { type: "attribute"; object: Expr; name: string }
  | { type: "subscript"; object: Expr; indices: Expr[] }
  | { type: "slice"; start?: Expr; stop?: Expr; step?: Expr }
  | { type: "starred"; operand: Expr }
  | { type: "unsupported"; reason: string };

/** `text` is the Python as it was written. */
export type Expr = ExprFields & { text: string };

export interface ImportedName {
  name: string;
  alias?: string;
}

export type StmtFields =
  | { type: "comment" }
  | { type: "expression"; value: Expr; isQuiet?: boolean }
  | { type: "assign"; targets: Expr[]; value: Expr }
  | { type: "update"; op: string; target: Expr; value: Expr }
  | { type: "delete"; targets: Expr[] }
  | { type: "pass" }
  | { type: "break" }
  | { type: "continue" }
  | { type: "return"; value?: Expr }
  | { type: "yield"; value: Expr }
  | { type: "raise"; value?: Expr }
  | { type: "assert"; test: Expr; message?: Expr }
  | { type: "import"; module?: string; names: ImportedName[] }
  | { type: "outer"; names: string[]; isGlobal: boolean }
  | { type: "if"; test: Expr; body: Stmt[]; otherwise: Stmt[] }
  | { type: "while"; test: Expr; body: Stmt[] }
  | { type: "for"; target: Expr; source: Expr; body: Stmt[] }
  | { type: "with"; manager?: Expr; target?: Expr; body: Stmt[] }
  | {
      type: "def";
      name: string;
      params: Param[];
      body: Stmt[];
      doc: string;
      decorators: string[];
      returns?: Expr;
    }
  | { type: "class"; name: string; bases: Expr[]; body: Stmt[]; doc: string; decorators: string[] }
  /** A doctest's example, with the output that it expects. */
  | { type: "example"; value: Expr; expected: string; about?: string }
  /** Statements whose variables are their own, as those of a doctest are. */
  | { type: "block"; body: Stmt[] }
  /** A place that the course left for the student, who is to give values to `targets`. */
  | { type: "gap"; targets: Expr[]; returns?: boolean; isDoubtful?: boolean }
  | { type: "declined"; reason: string; binds: string[]; inside?: Stmt[] };

export type Stmt = StmtFields & {
  text: string;
  line: number;
  followsBlank?: boolean;
  /** The comment at the end of its line, without the "#". */
  remark?: string;
};

export type Node = Expr | Stmt;
export type Of<Type extends Node["type"]> = Extract<Node, { type: Type }>;

/** Throws nothing: a string with fields gives undefined, as any other node does. */
export function plainText(node: Expr | undefined): string | undefined {
  if (node?.type !== "string" || node.parts.some((part) => typeof part !== "string")) return;
  return node.parts.join("");
}
