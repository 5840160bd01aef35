// Translates a course's Python into TypeScript. None of the course's code is run.
import type { Course, Translation } from "./course";

export type * from "./course";

export async function translate({ cells }: Course): Promise<Translation> {
  const reason = "this code has no translation";
  return {
    cells: cells.map(({ source }) => ({
      code: [`[Fill in: ${reason}]`, ...source.split(/\r\n|[\n\r\u2028\u2029]/)]
        .map((line) => `// ${line}`)
        .join("\n"),
      translated: 0,
      declined: [{ line: 1, python: source, reason, isConsequence: false }],
      unanswered: 0,
    })),
    modules: [],
    entriesUsed: new Set(),
  };
}
