// Follows docs/tutorial.md, with the commands and the answers that the page itself gives.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { code, markdown, pdfText, psetbook, succeeds } = require("./support/command");
const { folderWith, readJson, readText, ROOT } = require("./support/files");

const page = readText(ROOT, "docs/tutorial.md");
const blocks = (language) =>
  Array.from(
    page.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm")),
    ([, text]) => text,
  );

function command(folder, name, ...extra) {
  const line = blocks("sh").find((text) => text.startsWith(`psetbook ${name} `));
  return psetbook(folder, ...line.trim().split(" ").slice(1), ...extra);
}

test("the tutorial leads from the Python notebook to a finished PDF", async () => {
  const folder = folderWith();
  fs.cpSync(path.join(ROOT, "docs/tutorial"), path.join(folder, "docs/tutorial"), {
    recursive: true,
  });
  assert.match(await succeeds(command(folder, "new")), /Translated (\d+) of \1 statements/);
  assert.match(await succeeds(command(folder, "check")), /^0 done, 0 failing, 3 unanswered$/m);

  const [mse, gradient, ownPart] = blocks("typescript");
  const answers = {
    'unanswered("mse")': mse,
    'unanswered("gradient")': gradient,
    "[Fill in": blocks("md")[0],
  };
  const notebook = readJson(folder, "hw1/hw1.ipynb");
  for (const [placeholder, answer] of Object.entries(answers)) {
    notebook.cells.find(({ source }) => [source].flat().join("").includes(placeholder)).source =
      answer;
  }
  notebook.cells.push(markdown("## 1d. The exact solution", { id: "heading" }), {
    ...code(ownPart),
    id: "own",
  });
  fs.writeFileSync(path.join(folder, "hw1/hw1.ipynb"), JSON.stringify(notebook));

  assert.match(await succeeds(command(folder, "check", "--strict")), /^4 done/m);
  assert.doesNotMatch(await succeeds(command(folder, "build")), /Warning/);
  const text = pdfText(path.join(folder, "out/hw1/writeup.pdf"));
  // NumPy gives these two numbers for the data.
  assert.match(text, /40 days, with 203\.2 rentals/);
  assert.match(text, /smallest possible loss is 593\.9/);
  assert.match(text, /The fitted line/);
  assert.doesNotMatch(text, /course.s Python|Fill in/);
  assert.equal(readText(folder, "out/hw1/pages.txt").match(/^1[a-d]\b/gm).length, 4);
  assert.ok(fs.existsSync(path.join(folder, "out/hw1/code.zip")));
});
