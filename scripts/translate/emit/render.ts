// Writes the tree of lines as text, and counts what was translated.
import type { Declined } from "../course";
import type { Program } from "../infer/program";
import type { Stmt } from "../parse/tree";
import { namesBoundIn, rootOf, statementsIn, targetsOf } from "../parse/walk";
import { Block, type Line, type Target } from "./output";

export interface Rendered {
  imports: string[];
  code: string;
  /** The part of `code` that each statement became. Inner statements come first. */
  spans: { from: number; to: number; statement: Stmt }[];
  translated: number;
  declined: Declined[];
  unanswered: number;
  entriesUsed: string[];
}

/** The variables that a statement binds, or changes in place. */
function namesChangedBy(statement: Stmt): string[] {
  if (statement.type === "def" || statement.type === "class") return namesBoundIn([statement]);
  const changed = statementsIn([statement]).flatMap((inner) => {
    const isInPlace = inner.type === "expression" && /inplace *= *True|\.fit\(/.test(inner.text);
    return (isInPlace ? [inner.value] : targetsOf(inner)).flatMap((target) => rootOf(target) ?? []);
  });
  return [...new Set([...namesBoundIn([statement]), ...changed])];
}

/** Every line break of JavaScript's would end a comment, and some comments instruct the compiler. */
export function comment(text: string): string {
  const safe = text
    .replace(/@(?=ts-|jsx|module)/g, "@ ")
    .replace(/prettier-ignore/g, "prettier ignore");
  return safe
    .split(/[\n\r\u2028\u2029]/)
    .map((line) => `//${line.replace(/^#+(?= \w)/, "").replace(/^(?=\S)/, " ")}`.trimEnd())
    .join("\n");
}

/** A string literal. The kernel's TypeScript takes two of Unicode's separators for line breaks. */
export function quoted(text: string): string {
  return JSON.stringify(text).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}

export function docComment(doc: string): string {
  const lines = doc
    .replaceAll("*/", "*\\/")
    .replace(/@(?=ts-|jsx|module)/g, "@ ")
    .split("\n");
  if (lines.length === 1) return doc && `/** ${lines[0]} */\n`;
  return `/**\n${lines.map((line) => ` * ${line}`.trimEnd()).join("\n")}\n */\n`;
}

function targetText(
  { style, text, keyword, annotation, needsAnnotation, isNullable }: Target,
  exported: string,
): string {
  if (isNullable && annotation && annotation !== "any") return `${text}: ${annotation} | null`;
  if (style === "parameter")
    return needsAnnotation || !/^(number|boolean|string)$/.test(annotation ?? "")
      ? `${text}: ${annotation ?? "any"}`
      : text;
  if (style !== "assignment" && style !== "loop")
    return keyword ? `${exported}${style} ${text}` : `${text} = ${style} `;
  if (!keyword) return text;
  return style === "loop"
    ? `${keyword} ${text}`
    : `${exported}${keyword} ${text}${annotation ? `: ${annotation}` : ""}`;
}

export function render(program: Program, root: Block, isModule: boolean): Rendered {
  const result: Rendered = {
    imports: root.imports,
    code: "",
    spans: [],
    translated: 0,
    declined: [],
    unanswered: 0,
    entriesUsed: [],
  };
  const write = (text: string): void => void (result.code += text);

  function writeDeclined(
    { failure, declaration, isNeeded, block, stopPrefix }: Line,
    statement: Stmt,
    exported: string,
  ): void {
    const { reason, isConsequence } = failure!;
    result.declined.push({ line: statement.line, python: statement.text, reason, isConsequence });
    const placeholder = ` [Fill in: ${reason.replace(/\s+/g, " ").replaceAll("[", "(").replaceAll("]", ")")}]`;
    write(`${comment(`${placeholder}\n ${statement.text.replaceAll("\n", "\n ")}`)}\n`);
    if (!isNeeded) return;
    const name = namesChangedBy(statement).join(", ") || "the statement above";
    const stop = `${program.library("unanswered")}(${JSON.stringify(name)})`;
    if (block.parent?.statement?.type === "class") return;
    const isDefinition = statement.type === "def" || statement.type === "class";
    const start = declaration
      ? `${exported}${declaration} = `
      : isDefinition
        ? `${program.nameFor(name)} = `
        : statement.type === "return"
          ? "return "
          : stopPrefix;
    write(`${start}${isDefinition ? `function () { ${stop}; }` : stop};`);
  }

  function writeLine(line: Line): void {
    const { statement, parts, hoisted, failure } = line;
    const exported = isModule && line.block === root ? "export " : "";
    const from = result.code.length;
    if (statement?.followsBlank) write("\n");
    for (const declaration of hoisted) write(`${exported}${declaration}\n`);
    if (failure) writeDeclined(line, statement!, exported);
    else {
      for (const part of parts) {
        if (typeof part === "string")
          write(part.startsWith("unanswered(") ? line.stopPrefix + part : part);
        else if (part instanceof Block) writeBlock(part);
        else write(targetText(part, exported));
      }
      result.entriesUsed.push(...line.entriesUsed);
      if (statement?.type === "gap") result.unanswered += Math.min(parts.length, 1);
      else if (statement && !["comment", "block"].includes(statement.type)) result.translated++;
    }
    if (statement?.remark && statement.type !== "import") write(` ${comment(statement.remark)}`);
    if (result.code.length > from) write("\n");
    if (statement) result.spans.push({ from, to: result.code.length, statement });
  }

  /** An `else` that holds only an `if` is written as `else if`. */
  function writeBlock({ lines, parent }: Block): void {
    const [{ statement, hoisted, failure } = parent!] = lines;
    const isChained =
      lines.length === 1 &&
      statement?.text.startsWith("elif") &&
      statement.type === "if" &&
      hoisted.length === 0 &&
      !failure;
    const isBare =
      isChained ||
      (parent!.statement?.type === "block" && namesBoundIn(parent!.statement.body).length === 0);
    write(isBare ? "" : "{\n");
    lines.forEach(writeLine);
    write(isBare ? "" : "}");
  }

  /** A comment directly over a library's import goes with it. */
  const isOrphan = (line: Line, k: number): boolean => {
    const { statement: next, failure } = root.lines[k + 1] ?? {};
    const isAlone =
      line.statement?.followsBlank || root.lines[k - 1]?.statement?.type !== "comment";
    return (
      line.statement?.type === "comment" &&
      isAlone &&
      next?.type === "import" &&
      !next.followsBlank &&
      !failure
    );
  };
  root.lines.filter((line, k) => !isOrphan(line, k)).forEach(writeLine);
  return result;
}
