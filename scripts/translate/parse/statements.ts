// Lowers the parser's statements to the small tree, with the comments in their places.
import type { SyntaxNode } from "@lezer/common";
import { Expressions } from "./expressions";
import { partsOf, type Source, splitAt } from "./source";
import { docstringOf } from "./strings";
import { plainText, type Stmt, type StmtFields } from "./tree";
import { namesBoundIn } from "./walk";

/** The end of a node's code, without the comments and blank lines that the parser adds to it. */
function endOf(node: SyntaxNode): number {
  const last = /Statement$|Definition$|^Body$/.test(node.name) && partsOf(node).at(-1);
  return last ? endOf(last) : node.to;
}

export class Statements {
  private readonly expressions: Expressions;
  private nextComment = 0;
  /** How far the source has been lowered. */
  private position = 0;

  constructor(private readonly source: Source) {
    this.expressions = new Expressions(source);
  }

  block(parent: SyntaxNode): Stmt[] {
    const { source } = this;
    const nodes = partsOf(parent).filter(({ name }) => name !== ":");
    const margin = source.before(nodes[0]?.from ?? parent.getChild("Comment")?.from ?? 0);
    const body: Stmt[] = [];
    for (const node of nodes) {
      if (source.before(node.from).length !== margin.length) source.refuse(node.from);
      const group = node.name === "StatementGroup" ? partsOf(node) : [node];
      group.forEach((part, k) => {
        if (part.name === ";") return;
        const isCompound = part.getChild("Body") || part.name === "DecoratedStatement";
        body.push(...this.comments((from) => from < (isCompound ? part.from : part.to)));
        const statement = this.statement(part);
        if (statement.type === "expression") statement.isQuiet = group[k + 1]?.name === ";";
        this.position = Math.max(this.position, group[k + 1]?.to ?? endOf(part));
        const [remark] = this.comments((from) =>
          /^[ \t]*$/.test(source.text.slice(this.position, from)),
        );
        body.push(remark ? { ...statement, remark: remark.text } : statement);
      });
    }
    if (nodes.length === 0) this.position = Math.max(this.position, parent.from + 1);
    const indent = parent.name === "Script" ? 0 : margin.length;
    const closing = this.comments(
      (from) =>
        parent.name === "Script" ||
        (!source.text.slice(this.position, from).trim() && source.before(from).length >= indent),
    );
    return [...body, ...closing];
  }

  private comments(isNext: (from: number) => boolean): Stmt[] {
    const { source } = this;
    const taken: Stmt[] = [];
    for (
      let next;
      (next = source.comments[this.nextComment]) && isNext(next.from);
      this.nextComment++
    ) {
      const place = {
        line: source.lineAt(next.from),
        followsBlank: source.followsBlank(next.from),
      };
      taken.push({ type: "comment", text: source.textOf(next).slice(1), ...place });
      this.position = Math.max(this.position, next.to);
    }
    return taken;
  }

  private located(from: number, to: number, fields: StmtFields): Stmt {
    const { source } = this;
    const indent = /^\s*/.exec(source.before(from))![0];
    const text = source.textOf({ from, to }).replaceAll(`\n${indent}`, "\n");
    return { ...fields, text, line: source.lineAt(from), followsBlank: source.followsBlank(from) };
  }

  private statement(node: SyntaxNode): Stmt {
    return this.located(node.from, endOf(node), this.fields(node));
  }

  private declined(node: SyntaxNode, what: string): StmtFields {
    const inside = node.getChildren("Body").flatMap((body) => this.block(body));
    this.comments((from) => from < endOf(node));
    return {
      type: "declined",
      reason: `${what} has no translation`,
      binds: namesBoundIn(inside),
      inside,
    };
  }

  private definition(node: SyntaxNode, decorators: string[]): StmtFields {
    const name = this.source.textOf(node.getChild("VariableName")!).normalize("NFKC");
    const body = this.block(node.getChild("Body")!);
    const first = body.findIndex(({ type }) => type !== "comment");
    const opening = body[first];
    const isDoc = opening?.type === "expression" && plainText(opening.value) !== undefined;
    const doc = isDoc ? docstringOf(opening.value) : "";
    if (isDoc) body.splice(first, 1);
    if (node.getChild("async"))
      return { type: "declined", reason: "async has no translation", binds: [name] };
    if (node.name === "ClassDefinition") {
      const list = node.getChild("ArgList");
      return {
        type: "class",
        name,
        bases: list ? this.expressions.arguments(list).args : [],
        body,
        doc,
        decorators,
      };
    }
    const annotation = node.getChild("TypeDef")?.lastChild;
    const params = this.expressions.params(node.getChild("ParamList")!);
    return {
      type: "def",
      name,
      params,
      body,
      doc,
      decorators,
      returns: annotation ? this.expressions.one(annotation) : undefined,
    };
  }

  private branches([, test, first, ...rest]: SyntaxNode[]): StmtFields {
    const body = this.block(first);
    const branch = { type: "if" as const, test: this.expressions.one(test), body };
    if (rest[0]?.name !== "elif")
      return { ...branch, otherwise: rest[1] ? this.block(rest[1]) : [] };
    return {
      ...branch,
      otherwise: [this.located(rest[0].from, endOf(rest.at(-1)!), this.branches(rest))],
    };
  }

  private imports(parts: SyntaxNode[]): StmtFields {
    const joined = (nodes: SyntaxNode[]): string =>
      nodes.map((node) => this.source.textOf(node)).join("");
    const at = parts.findIndex(({ name }) => name === "import");
    const listed = parts.slice(at + 1).filter(({ name }) => name !== "(" && name !== ")");
    const names = splitAt(listed, ",").map((run) => {
      const [name, alias] = splitAt(run, "as").map(joined);
      return { name, alias };
    });
    return { type: "import", module: at > 0 ? joined(parts.slice(1, at)) : undefined, names };
  }

  private fields(node: SyntaxNode): StmtFields {
    const { expressions, source } = this;
    const parts = partsOf(node);
    const rest = parts.slice(1);
    switch (node.name) {
      case "ExpressionStatement":
        return { type: "expression", value: expressions.several(parts) };
      case "AssignStatement": {
        const sides = splitAt(
          parts.filter(({ name }) => name !== "TypeDef"),
          "AssignOp",
        ).map((side) => expressions.several(side));
        return sides.length === 1
          ? { type: "pass" }
          : { type: "assign", value: sides.pop()!, targets: sides };
      }
      case "UpdateStatement": {
        const [target, value] = splitAt(parts, "UpdateOp").map((side) => expressions.several(side));
        return {
          type: "update",
          op: source.textOf(node.getChild("UpdateOp")!).slice(0, -1),
          target,
          value,
        };
      }
      case "DeleteStatement":
        return { type: "delete", targets: expressions.items(rest) };
      case "PassStatement":
        return { type: "pass" };
      case "BreakStatement":
        return { type: "break" };
      case "ContinueStatement":
        return { type: "continue" };
      case "ReturnStatement":
        return { type: "return", value: rest.length > 0 ? expressions.several(rest) : undefined };
      case "YieldStatement":
        if (rest[0].name === "from") return this.declined(node, "yield from");
        return { type: "yield", value: expressions.several(rest) };
      case "RaiseStatement":
        return { type: "raise", value: rest[0] && expressions.one(rest[0]) };
      case "AssertStatement": {
        const [test, message] = expressions.items(rest);
        return { type: "assert", test, message };
      }
      case "ImportStatement":
        return this.imports(parts);
      case "ScopeStatement":
        return {
          type: "outer",
          names: expressions.items(rest).map(({ text }) => text),
          isGlobal: parts[0].name === "global",
        };
      case "IfStatement":
        return this.branches(parts);
      case "WhileStatement":
        if (node.getChild("else")) return this.declined(node, "a loop with else");
        return { type: "while", test: expressions.one(parts[1]), body: this.block(parts[2]) };
      case "ForStatement": {
        if (node.getChild("else") || node.getChild("async"))
          return this.declined(node, "a loop with else or async");
        const [target, items] = splitAt(parts.slice(1, -1), "in").map((side) =>
          expressions.several(side),
        );
        return { type: "for", target, source: items, body: this.block(parts.at(-1)!) };
      }
      case "WithStatement": {
        if (parts[0].name !== "with" || parts[1].name === "(")
          return this.declined(node, "this with statement");
        const managers = splitAt(parts.slice(1, -1), ",").map((run) =>
          splitAt(run, "as").map((side) => expressions.several(side)),
        );
        const nested = ([[manager, target], ...others]: typeof managers): StmtFields => {
          const body =
            others.length > 0
              ? [this.located(node.from, endOf(node), nested(others))]
              : this.block(parts.at(-1)!);
          return { type: "with", manager, target, body };
        };
        return nested(managers);
      }
      case "TryStatement": {
        // `try: del X … except: pass` only frees memory.
        if (
          /^try:\s+del [\w, ]+\s+(del [\w, ]+\s+|print\(("[^"]*"|'[^']*')\)\s+)*except[\w ]*:\s+pass$/.test(
            source.textOf({ from: node.from, to: endOf(node) }),
          )
        )
          return { type: "pass" };
        // Only imports, and settings of the plots, can be taken to succeed.
        const isImport = partsOf(parts[1]).every(
          (part) =>
            part.name === ":" ||
            part.name === "ImportStatement" ||
            /^[\w.]+rcParams\[/.test(source.textOf(part)),
        );
        if (
          !isImport ||
          node.getChild("else") ||
          node.getChild("finally") ||
          /colab/.test(source.textOf(node))
        )
          return this.declined(node, "a try statement");
        const body = this.block(parts[1]);
        this.comments((from) => from < endOf(node));
        return { type: "with", body };
      }
      case "FunctionDefinition":
      case "ClassDefinition":
        return this.definition(node, []);
      case "DecoratedStatement":
        return this.definition(
          parts.at(-1)!,
          parts.slice(0, -1).map((part) => source.textOf(part).replace(/#.*|[@\s]/g, "")),
        );
      default:
        return this.declined(node, `a ${source.textOf(parts[0])} statement`);
    }
  }
}
