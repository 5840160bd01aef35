// The public tests of otter and its predecessor, ok, which a notebook runs by name.
import path from "node:path";
import { isFile } from "../notebook/paths";
import type { SourceCell } from "../translate";
import { readPython } from "./modules";
import type { Original } from "./original";
import { bodyOf, childOf, dedented, nodesUnder, parsePython, stringValue } from "./python";

interface StoredTest {
  suites?: { setup?: string; cases?: { code?: string; hidden?: boolean; locked?: boolean }[] }[];
}

const RUNS_TEST = /\b(?:check|grade)\(\s*["'](?:tests\/)?([\w.-]+?)(?:\.py)?["']/;

function casesInMetadata({ suites = [] }: StoredTest): string[] {
  return suites.flatMap(({ setup = "", cases = [] }) => [
    setup,
    ...cases.filter(({ hidden, locked }) => !hidden && !locked).map(({ code = "" }) => code),
  ]);
}

/** A test file holds either a dictionary of doctests, or functions marked `@test_case`. */
function casesInFile(source: string): string[] {
  return nodesUnder(parsePython(source)).flatMap((node) => {
    if (
      node.type === "DecoratedStatement" &&
      /^@test_case\b(?!.*hidden\s*=\s*True)/.test(node.text)
    ) {
      const body = bodyOf(childOf(node, "FunctionDefinition") ?? node);
      return body
        .replace(/^(?=\s*$|\s|[)\]}]|el(se|if)\b)/gm, "... ")
        .replace(/^(?!\.\.\. )/gm, ">>> ");
    }
    if (node.type !== "DictionaryExpression") return [];
    const valueOf = (key: string) => {
      const at = node.children.findIndex(
        (child) => child.type === "String" && stringValue(child) === key,
      );
      return at < 0 ? undefined : node.children.at(at + 2);
    };
    const isPublic = valueOf("hidden")?.text !== "True" && valueOf("locked")?.text !== "True";
    const code = valueOf("code") ?? valueOf("setup");
    const pieces = code ? nodesUnder(code).filter(({ type }) => type === "String") : [];
    return isPublic ? dedented(pieces.map(stringValue).join("")) : [];
  });
}

/** The tests that a statement such as `grader.check("q1")` runs, as a doctest session. */
export function testsRunBy(statement: string, { folder, tests }: Original): SourceCell | undefined {
  const [, name] = RUNS_TEST.exec(statement) ?? [];
  if (!name) return undefined;
  const file = path.join(folder, "tests", `${name}.py`);
  const stored = tests?.[name] ?? (isFile(file) ? readPython(file) : "");
  const cases = typeof stored === "string" ? casesInFile(stored) : casesInMetadata(Object(stored));
  const source = cases
    .map((code) => code.trim())
    .filter(Boolean)
    .join("\n");
  return source ? { source, isDoctest: true } : undefined;
}
