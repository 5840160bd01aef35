// Each program in programs/ is translated and run, and must print what record.py saw Python print.
// Cells are separated by "# %%". A statement must be declined if, and only if, its first line ends
// in "# declined". A program that starts with "# numbers only" is compared without its words.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { ENTRIES } = require("../../dist/scripts/python-names");
const { declinesTables } = require("../../dist/scripts/python-names/frames/numpy");
const { cellsOf, difference, PROGRAMS, run, translateCells } = require("./support");

const read = (file) => fs.readFileSync(path.join(PROGRAMS, file), "utf8");
const names = fs.readdirSync(PROGRAMS).flatMap((file) => /^(.*)\.py$/.exec(file)?.[1] ?? []);
const translations = new Map();

function translationOf(name) {
  if (!translations.has(name)) translations.set(name, translateCells(cellsOf(read(`${name}.py`))));
  return translations.get(name);
}

for (const name of names)
  test(`${name}.py prints what it prints in Python`, async () => {
    const program = read(`${name}.py`);
    const [sources, answers] = [cellsOf(program), JSON.parse(read(`${name}.json`))];
    assert.equal(answers.length, sources.length, "Record the program's answers again.");
    const translation = await translationOf(name);
    const results = await run(translation);
    const problems = sources.flatMap((source, k) => {
      const lines = source.split("\n");
      const expected = lines.flatMap((line, at) => (line.endsWith("# declined") ? at + 1 : []));
      const { declined } = translation.cells[k];
      const found = [
        ...declined
          .filter(({ line }) => !expected.includes(line))
          .map(({ python, reason }) => `${python}: ${reason}`),
        ...expected
          .filter((at) => !declined.some(({ line }) => line === at))
          .map((at) => `${lines[at - 1]}: was translated`),
      ];
      const { text, error } = results[k];
      const problem =
        declined.length + expected.length === 0 &&
        (error?.message ?? difference(answers[k], text, program.startsWith("# numbers only")));
      return [...found, ...(problem ? [problem] : [])].map((one) => `cell ${k + 1}: ${one}`);
    });
    assert.ok(problems.length === 0, problems.join("\n"));
  });

test("every entry of the table is used by a program", async () => {
  const used = new Set();
  for (const name of names)
    for (const entry of (await translationOf(name)).entriesUsed) used.add(entry);
  const translating = ENTRIES.filter(([, ours]) => ours !== declinesTables);
  const unused = translating.map(([python]) => python).filter((python) => !used.has(python));
  assert.ok(unused.length === 0, `No program uses:\n${unused.join("\n")}`);
});
