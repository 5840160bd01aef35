// Translates a course's Python into TypeScript. None of the course's code is run.
import type { Course, Translated, Translation } from "./course";
import { fileOf } from "./emit/imports";
import { render, type Rendered } from "./emit/render";
import { Program } from "./infer/program";
import { type Notebook, settle } from "./infer/rounds";
import type { Of, Stmt } from "./parse/tree";
import { nodesIn } from "./parse/walk";
import { complaintsAbout, libraryImport, type Unit } from "./verify";

export type * from "./course";

/** The examples that end a docstring, with their heading. */
const LAST_EXAMPLES = /\s*(^[ \t]*examples?:?\s*(-+\s*)?)?^[ \t]*>>>[^]*/im;

/** The examples leave the docstring, since the checks show them, unless there is prose among them. */
function doctestsOf(program: Program, definition: Of<"def">): Stmt[] {
  const { doc, name } = definition;
  const blocks = program.read(doc, true);
  for (const node of nodesIn(blocks)) if (node.type === "example") node.about = name;
  const [examples = ""] = LAST_EXAMPLES.exec(doc) ?? [];
  const hasProse = /\n\s*\n[ \t]*(?!>>>)\S/.test(examples.slice(examples.indexOf(">>>")));
  if (blocks.length > 0 && !hasProse) definition.doc = doc.replace(examples, "");
  return blocks;
}

/** Each of the course's cells is followed by a cell for its functions' doctests. */
function notebooksOf(program: Program, { cells }: Course): Notebook[] {
  const notebooks: Stmt[][][] = [];
  for (const { source, isDoctest, startsNotebook } of cells) {
    if (startsNotebook || notebooks.length === 0) notebooks.push([]);
    const body = program.read(source, isDoctest);
    const doctests = body.flatMap((statement) =>
      statement.type === "def" ? doctestsOf(program, statement) : [],
    );
    notebooks.at(-1)!.push(body, doctests);
  }
  return notebooks.map((own) => ({ cells: own, body: own.flat() }));
}

function unitsOf(program: Program, notebooks: Notebook[]): Unit[] {
  const scopes = settle(program, notebooks);
  return [...scopes, ...program.modules.values()].map(({ blocks, moduleName, variables }, k) => {
    const parts = blocks.map((block) => render(program, block, moduleName !== undefined));
    // The student's part will need NumPy too.
    const isOpen =
      variables.get("np")?.kind.literal === "numpy" &&
      parts.some(({ unanswered }) => unanswered > 0);
    const file = moduleName ? fileOf(moduleName) : `notebook ${k}.ts`;
    return {
      file,
      header: libraryImport(program.libraryNames, parts, isOpen ? ["np"] : []),
      parts,
      isModule: moduleName !== undefined,
    };
  });
}

/** Declines the statements that do not compile, until the rest does. */
function verifiedUnits(program: Program, notebooks: Notebook[]): Unit[] {
  for (;;) {
    const units = unitsOf(program, notebooks);
    const declined = new Set(program.vetoes.keys());
    for (const { statements, message } of complaintsAbout(units)) {
      const statement = statements.find((one) => !declined.has(one));
      if (statement && !program.vetoes.has(statement))
        program.vetoes.set(statement, `its translation does not compile: ${message.slice(0, 160)}`);
    }
    if (program.vetoes.size === declined.size) return units;
  }
}

async function formatted(header: string, { imports, code }: Rendered): Promise<string> {
  const { format } = await import("prettier");
  const text = `${[header, ...imports].join("\n")}\n\n${code}`.trim();
  return text && (await format(text, { parser: "babel-ts", printWidth: 100 })).trimEnd();
}

async function translated(header: string, own: Rendered, doctests?: Rendered): Promise<Translated> {
  const parts = doctests ? [own, doctests] : [own];
  return {
    code: await formatted(header, own),
    checks: (doctests && (await formatted("", doctests))) || undefined,
    translated: parts.reduce((sum, part) => sum + part.translated, 0),
    declined: parts.flatMap((part) => part.declined),
    unanswered: own.unanswered,
  };
}

export async function translate(course: Course): Promise<Translation> {
  const program = new Program(course);
  const units = verifiedUnits(program, notebooksOf(program, course));
  const result: Translation = {
    cells: [],
    modules: [],
    entriesUsed: new Set(
      units.flatMap(({ parts }) => parts.flatMap(({ entriesUsed }) => entriesUsed)),
    ),
  };
  const names = [...program.modules.keys()];
  for (const { file, header, parts, isModule } of units) {
    if (isModule) {
      result.modules.push({ ...(await translated(header, parts[0])), name: names.shift()!, file });
      continue;
    }
    const first = parts.findIndex(
      ({ translated: count, declined, unanswered }, k) =>
        k % 2 === 0 &&
        count +
          declined.length +
          unanswered +
          parts[k + 1].translated +
          parts[k + 1].declined.length >
          0,
    );
    for (let k = 0; k < parts.length; k += 2)
      result.cells.push(await translated(k === first ? header : "", parts[k], parts[k + 1]));
  }
  return result;
}
