const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { describe, test } = require("node:test");
const library = require("psetbook");
const { parseCall } = require("../scripts/usage");
const { notebook, psetbook, start, startPsetbook, succeeds } = require("./support/command");
const { folderWith, readText, ROOT } = require("./support/files");

const PAGES = [
  "README.md",
  ...fs
    .readdirSync(path.join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const examples = (page, language) =>
  [...readText(ROOT, page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"))].map(
    ([, code]) => code,
  );
const anchorsOf = (file) =>
  readText(file)
    .match(/(?<=^#+ ).*/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
const commands = PAGES.flatMap((page) => examples(page, "sh")).flatMap(
  (block) => block.match(/^psetbook [^#\n]*/gm) ?? [],
);

describe("a page's TypeScript examples build, as the cells of one notebook", () => {
  const pages = PAGES.filter((page) => examples(page, "ts").length > 0);
  assert.ok(pages.length >= 4);
  for (const page of pages) {
    test(page, async () => {
      const folder = folderWith({
        "examples.ipynb": notebook(...examples(page, "ts")),
        "passengers.csv": readText(ROOT, "data/titanic-training.csv"),
        "more-passengers.csv": readText(ROOT, "data/titanic-test.csv"),
      });
      assert.doesNotMatch(await succeeds(psetbook(folder, "build", ".")), /Warning|chart:/);
    });
  }
});

test("the commands in the docs are valid calls, and those that use exec work", async () => {
  for (const command of commands) parseCall(command.trim().split(/ +/).slice(1));
  const [folder, JUPYTER_DATA_DIR] = [
    folderWith({ "analysis.js": 'require("psetbook").sum([1]);' }),
    folderWith(),
  ];
  await succeeds(psetbook(folder, "new", "hw1"));
  for (const command of commands.filter((line) => line.startsWith("psetbook exec"))) {
    await succeeds(
      startPsetbook(folder, ["exec", "sh", "-c", command.replace("psetbook exec ", "")], {
        JUPYTER_DATA_DIR,
      }).finished,
    );
  }
  assert.ok(fs.existsSync(path.join(folder, "hw1/1-question.pdf")));

  // As an editor starts the registered kernel: with none of our variables.
  const jupyter = (
    await succeeds(psetbook(folder, "exec", "sh", "-c", "command -v jupyter-nbconvert"))
  ).trim();
  const bare = [
    "-i",
    `JUPYTER_DATA_DIR=${JUPYTER_DATA_DIR}`,
    `HOME=${folder}`,
    jupyter,
    "--execute",
    "--to",
    "notebook",
    "hw1/1-question.ipynb",
  ];
  await succeeds(start("env", bare, { cwd: folder }).finished);
});

test("every public name is documented, and every link leads to a file or a heading", () => {
  const reference = PAGES.map((page) => readText(ROOT, page)).join("");
  assert.deepEqual(
    Object.keys(library).filter((name) => !new RegExp(`\`(new )?${name}\\b`).test(reference)),
    [],
  );
  for (const page of PAGES) {
    const prose = readText(ROOT, page).replace(/```[^]*?```|`[^`\n]*`/g, "");
    for (const [, file, anchor] of prose.matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?/g)) {
      const target = path.join(ROOT, file ? path.join(path.dirname(page), file) : page);
      assert.ok(fs.existsSync(target), `${page}: ${file}`);
      if (anchor) assert.ok(anchorsOf(target).includes(anchor), `${page}: ${file}#${anchor}`);
    }
  }
});
