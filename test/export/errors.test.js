const assert = require("node:assert/strict");
const { test } = require("node:test");
const { pdfErrorsIn } = require("../../dist/scripts/pdf/errors");
const { markdown, notebook } = require("../support/command");
const { folderWith } = require("../support/files");

test("the exporter's errors say which cell, what kind, and which text is at fault", () => {
  const sources = [
    "Fine: $x^2$.",
    "Both $a$ and $\\nosuch{b}$, or \\\\(\\nosuch c\\\\).",
    "> $$x +\n> \\nosuch$$",
    "![](my%20plot.png)",
    "\\begin{align} a\n\nb \\end{align} and \\begin{align} c \\end{align}",
  ];
  const book = JSON.parse(notebook(...sources.map((source) => markdown(source))));
  const errors = pdfErrorsIn(book, folderWith(), folderWith());
  const found = errors.map(({ cell, subject, spans }) => [
    cell,
    subject.kind,
    ...spans.map(({ start, end }) => sources[cell].slice(start, end)),
  ]);
  assert.deepEqual(found, [
    [1, "formula", "$\\nosuch{b}$"],
    [1, "formula", "\\\\(\\nosuch c\\\\)"],
    [2, "formula", "$$x +\n> \\nosuch$$"],
    [3, "image"],
    [4, "environment", "\\begin{align}", "\\end{align}"],
  ]);
  assert.equal(errors[3].subject.link, "my%20plot.png");
});
