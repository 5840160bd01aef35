// Lowers the parser's expressions to the small tree.
import type { SyntaxNode } from "@lezer/common";
import { partsOf, type Source, splitAt } from "./source";
import { lowerString } from "./strings";
import type { Clause, Collection, Expr, ExprFields, Keyword, Param } from "./tree";

const TEST_OPERATORS = new Set(["and", "or", "not", "in", "is", "CompareOp"]);
const unsupported = (what: string): ExprFields => ({
  type: "unsupported",
  reason: `${what} has no translation`,
});

function isTest(node: SyntaxNode): boolean {
  return (
    /^(Binary|Unary)Expression$/.test(node.name) &&
    partsOf(node).some(({ name }) => TEST_OPERATORS.has(name))
  );
}

export class Expressions {
  constructor(private readonly source: Source) {}

  one(node: SyntaxNode): Expr {
    return isTest(node) ? this.test(node) : this.spanning([node], this.fields(node));
  }

  /** An expression, or the tuple of several with commas between them. */
  several(nodes: SyntaxNode[]): Expr {
    if (!nodes.some(({ name }) => name === ",")) return this.item(nodes);
    return this.spanning(nodes, { type: "tuple", items: this.items(nodes) });
  }

  items(nodes: SyntaxNode[]): Expr[] {
    return splitAt(nodes, ",").map((run) => this.item(run));
  }

  params(list: SyntaxNode): Param[] {
    const inside = partsOf(list).filter(({ name }) => name !== "(" && name !== ")");
    return splitAt(inside, ",").flatMap((run) => {
      const name = run.find((node) => node.name === "VariableName");
      if (!name) return [];
      const annotation = run.find((node) => node.name === "TypeDef")?.lastChild;
      return {
        name: this.source.textOf(name),
        star: run[0].name === "*" || run[0].name === "**" ? run[0].name : undefined,
        annotation: annotation ? this.one(annotation) : undefined,
        default: run.at(-2)?.name === "AssignOp" ? this.one(run.at(-1)!) : undefined,
      };
    });
  }

  arguments(list: SyntaxNode): { args: Expr[]; keywords: Keyword[] } {
    const inside = partsOf(list).slice(1, -1);
    if (inside.some(({ name }) => name === "for"))
      return {
        args: [this.spanning(inside, this.comprehension("generator", inside))],
        keywords: [],
      };
    const [args, keywords]: [Expr[], Keyword[]] = [[], []];
    for (const run of splitAt(inside, ",")) {
      if (run[0].name === "**") keywords.push({ value: this.one(run[1]) });
      else if (run.length < 3 || this.source.textOf(run[1]) !== "=") args.push(this.item(run));
      else keywords.push({ name: this.source.textOf(run[0]), value: this.one(run[2]) });
    }
    return { args, keywords };
  }

  private spanning(nodes: SyntaxNode[], fields: ExprFields): Expr {
    return { ...fields, text: this.source.text.slice(nodes[0].from, nodes.at(-1)!.to) };
  }

  private item(run: SyntaxNode[]): Expr {
    if (run.length === 1) return this.one(run[0]);
    if (run[0].name !== "*") return this.spanning(run, unsupported("this expression"));
    return this.spanning(run, { type: "starred", operand: this.one(run[1]) });
  }

  /** The parser reads `not a and b` as `not (a and b)`, so tests are flattened and grouped again. */
  private test(root: SyntaxNode): Expr {
    const flatten = (node: SyntaxNode): SyntaxNode[] =>
      isTest(node) ? partsOf(node).flatMap(flatten) : [node];
    const logical = (run: SyntaxNode[], op: "and" | "or"): Expr => {
      const at = run.findLastIndex(({ name }) => name === op);
      const tighter = (nodes: SyntaxNode[]): Expr =>
        op === "or" ? logical(nodes, "and") : negation(nodes);
      if (at < 0) return tighter(run);
      const [left, right] = [logical(run.slice(0, at), op), tighter(run.slice(at + 1))];
      return this.spanning(run, { type: "logical", op, left, right });
    };
    const negation = (run: SyntaxNode[]): Expr => {
      if (run[0].name === "not")
        return this.spanning(run, { type: "unary", op: "not", operand: negation(run.slice(1)) });
      const [operands, ops]: [Expr[], string[]] = [[], []];
      for (const node of run) {
        const word = this.source.textOf(node);
        if (!TEST_OPERATORS.has(node.name)) operands.push(this.one(node));
        else if (ops.length < operands.length) ops.push(word);
        else ops.push(`${ops.pop()} ${word}`);
      }
      return ops.length === 0
        ? operands[0]
        : this.spanning(run, { type: "compare", ops, operands });
    };
    return logical(flatten(root), "or");
  }

  private comprehension(into: Collection, inside: SyntaxNode[]): ExprFields {
    const [head, ...loops] = splitAt(inside, "for");
    const clauses = loops.map((loop): Clause => {
      const at = loop.findIndex(({ name }) => name === "in");
      const [source, ...conditions] = splitAt(loop.slice(at + 1), "if").map((run) =>
        this.item(run),
      );
      return { target: this.several(loop.slice(0, at)), source, conditions };
    });
    const pair = (): Expr =>
      this.spanning(head, {
        type: "tuple",
        items: splitAt(head, ":").map((run) => this.item(run)),
      });
    return {
      type: "comprehension",
      into,
      item: into === "dict" ? pair() : this.item(head),
      clauses,
    };
  }

  private number(text: string): ExprFields {
    if (/j$/i.test(text)) return unsupported("a complex number");
    const isInt = /^(0[box].*|[\d_]+)$/i.test(text);
    const value = Number(text.replaceAll("_", ""));
    if (isInt && !Number.isSafeInteger(value)) return unsupported("an integer above 2⁵³");
    return { type: "number", value, isInt };
  }

  private fields(node: SyntaxNode): ExprFields {
    const text = this.source.textOf(node);
    const parts = partsOf(node);
    const inside = parts.slice(1, -1);
    switch (node.name) {
      case "VariableName":
        if (/^[%!?]|\?$/.test(text)) return unsupported("a command of IPython's");
        return /^print\s/.test(text)
          ? unsupported("Python 2's print")
          : { type: "name", id: text.normalize("NFKC") };
      case "Number":
        return this.number(text);
      case "String":
      case "FormatString":
      case "ContinuedString":
        return lowerString(node, this.source, (nodes) => this.several(nodes));
      case "None":
      case "Boolean":
        return { type: "constant", value: text === "None" ? null : text === "True" };
      case "Ellipsis":
        return { type: "ellipsis" };
      case "ParenthesizedExpression":
        return this.item(inside);
      case "TupleExpression":
        return { type: "tuple", items: this.items(inside) };
      case "ArrayExpression":
        return { type: "list", items: this.items(inside) };
      case "SetExpression":
        return { type: "set", items: this.items(inside) };
      case "DictionaryExpression": {
        const pairs = splitAt(inside, ",");
        if (pairs.some((pair) => pair.length !== 3)) return unsupported("** in a dictionary");
        const [keys, values] = [0, 2].map((k) => pairs.map((pair) => this.one(pair[k])));
        return { type: "dict", keys, values };
      }
      case "ComprehensionExpression":
        return this.comprehension("generator", inside);
      case "ArrayComprehensionExpression":
        return this.comprehension("list", inside);
      case "SetComprehensionExpression":
        return this.comprehension("set", inside);
      case "DictionaryComprehensionExpression":
        return this.comprehension("dict", inside);
      case "UnaryExpression":
        return { type: "unary", op: text[0], operand: this.one(parts[1]) };
      case "BinaryExpression":
        return {
          type: "binary",
          op: this.source.textOf(parts[1]),
          left: this.one(parts[0]),
          right: this.one(parts[2]),
        };
      case "ConditionalExpression":
        return {
          type: "conditional",
          then: this.one(parts[0]),
          test: this.one(parts[2]),
          otherwise: this.one(parts[4]),
        };
      case "LambdaExpression": {
        const list = node.getChild("ParamList");
        return {
          type: "lambda",
          params: list ? this.params(list) : [],
          result: this.one(parts.at(-1)!),
        };
      }
      case "CallExpression":
        return { type: "call", callee: this.one(parts[0]), ...this.arguments(parts[1]) };
      case "MemberExpression": {
        const object = this.one(parts[0]);
        if (parts[1].name === ".")
          return { type: "attribute", object, name: this.source.textOf(parts[2]) };
        const listed = partsOf(parts[1]).slice(1, -1);
        const indices = this.items(listed);
        const isTuple = listed.length === 1 && indices[0].type === "tuple";
        return {
          type: "subscript",
          object,
          indices: isTuple && "items" in indices[0] ? indices[0].items : indices,
        };
      }
      case "Slice": {
        const bounds: (Expr | undefined)[] = [undefined];
        for (const part of parts) {
          if (part.name === ":") bounds.push(undefined);
          else bounds[bounds.length - 1] = this.one(part);
        }
        return { type: "slice", start: bounds[0], stop: bounds[1], step: bounds[2] };
      }
      default:
        return unsupported(node.name === "NamedExpression" ? "the := operator" : "this expression");
    }
  }
}
