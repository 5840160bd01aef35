// Justified text, punctuation, tables' numbers, figures' sizes, and where pages start.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { showTable } = require("psetbook");
const { parseMarkdown, textOf } = require("../../dist/scripts/notebook/markdown");
const { applyTypography } = require("../../dist/scripts/pdf/typography");
const { code, markdown, pdfText } = require("../support/command");
const { exported } = require("../support/export");
const { capture } = require("../support/host");

const showing = (...outputs) => ({
  ...code("draw()", ["remove-input"]),
  outputs: outputs.map((output) => ({ output_type: "display_data", metadata: {}, ...output })),
});

/** Each word of the answers' pages, with its box in points. */
function wordsOf(file) {
  const boxes = /xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*)<\/word/g;
  return [...pdfText(file, "-bbox", "-f", "2").matchAll(boxes)].map(([, ...fields]) => {
    const [left, top, right, bottom] = fields.map(Number);
    return { left, top, right, bottom, text: fields[4] };
  });
}

test("prose gets curly quotes and minus signs, and nothing else changes", () => {
  const changed = {
    "He said \"it's **fine**\" and ('so') the trees' votes.":
      "He said “it’s fine” and (‘so’) the trees’ votes.",
    '"`a"b`" and "#"': '“a"b” and “#”',
    "from -0.5 to (-3), x = -1e-5, -1,024.": "from −0.5 to (−3), x = −1e−5, −1,024.",
  };
  const kept = [
    "2024-01-31, pages 3-4, k-means, GPT-2, ls -1x, --3 and a - b",
    "5'11\" tall, f'(x), a lone \" and 's",
  ];
  for (const [typed, shown] of [...Object.entries(changed), ...kept.map((text) => [text, text])]) {
    const root = parseMarkdown(typed);
    applyTypography(root);
    assert.equal(textOf(root).trim(), shown);
  }
});

test("a paragraph is justified, and code is not", async () => {
  const words = Array.from({ length: 150 }, (_, k) => "word".repeat(1 + ((k * k) % 3)));
  const { file } = await exported([markdown(words.join(" ")), code(`// ${"a bcd ".repeat(40)}`)]);
  const all = wordsOf(file);
  const lines = Map.groupBy(
    all.filter(({ text }) => text.startsWith("word")),
    ({ top }) => top,
  );
  const ends = [...lines.values()].slice(0, -1).map((line) => line.at(-1).right);
  assert.ok(ends.length > 5 && Math.max(...ends) - Math.min(...ends) < 0.5, `${ends}`);
  const spaces = all.flatMap((word, k) =>
    word.text === "bcd" && all[k - 1].top === word.top ? word.left - all[k - 1].right : [],
  );
  assert.ok(Math.max(...spaces) - Math.min(...spaces) < 0.01);
});

test("tables are numbered through all notebooks, and can be referred to", async () => {
  const { outputs } = await capture(() => {
    showTable({ w: [-1.5], token: [`"x" or 'y'`] }, { caption: "Weights \\label{w}" });
    showTable({ a: [1] });
  });
  const table = "| b |\n|-|\n| 2 |";
  const { text, warnings } = await exported({
    "a.ipynb": [showing(...outputs), markdown("<table><tr><td>left<td>right</table>\n\n\\ref{w}")],
    "b.ipynb": [
      markdown(`See \\ref{last}.\n\n**Table 9: mine**\n\n${table}\n\n**So:**\n\n${table}`),
      markdown("<table><caption>In HTML</caption><tr><td>3</table>"),
      markdown(`**Last \\label{last}**\n\n${table}`),
    ],
  });
  assert.deepEqual(warnings, []);
  assert.equal(
    text,
    "Table1.Weightswtoken−1.5\"x\"or'y'Table2a1leftright1" +
      "See5.Table9:mineb2So:Table3b2Table4.InHTML3Table5.Lastb2",
  );
});

test("a figure of any size is whole on one page, with a warning if its labels get tiny", async () => {
  const figure = (width, height) => {
    const labels = `<text x="0" y="10" font-size="10">First</text>
      <text x="${width}" y="${height - 3}" text-anchor="end" font-size="10">Last</text>`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">`;
    return showing({ data: { "image/svg+xml": `${svg}${labels}</svg>` } });
  };
  const sizes = ["880 300", "300 1000", "300 4000", "2000 100"].map((size) => size.split(" "));
  const { file, warnings } = await exported(sizes.map((size) => figure(...size)));
  const corners = wordsOf(file).filter(({ text }) => /First|Last/.test(text));
  assert.equal(corners.length, 2 * sizes.length);
  sizes.forEach(([width, height], k) => {
    const [first, last] = corners.slice(2 * k);
    const shape = (last.right - first.left) / (last.bottom - first.top);
    assert.ok(Math.abs(shape / (width / height) - 1) < 0.05, `${width} × ${height}: ${shape}`);
    assert.ok(first.left > 67 && last.right < 545 && last.bottom < 736);
  });
  assert.deepEqual(
    warnings.map((warning) => /cell (\d): a figure/.exec(warning)[1]),
    ["3", "4"],
  );
});

test("a question starts a page unless that leaves one blank, or the assignment says no", async () => {
  const notebooks = {
    "0.ipynb": [code('import "./setup";')],
    "1.ipynb": [
      code("const seed = 1;"),
      markdown("# Homework\n\n# 1. A\n\nOne.\n\n# 2. B\n\nTwo."),
    ],
    "2.ipynb": [markdown("A word first.\n\n# 3. C\n\nThree.")],
  };
  const startsOf = async (details) =>
    (await exported(notebooks, { details })).sections.map(({ first }) => first);
  assert.deepEqual(await startsOf({ codeAppendix: true }), [2, 2, 3, 4, 5]);
  assert.deepEqual(await startsOf({ pagePerQuestion: false }), [2, 2, 2, 2]);
});

test("with codeAppendix, code that the body hides is in the appendix", async () => {
  const cells = [
    markdown("# 1. Q\n\nText."),
    code("const best = pick();\nmd`It is ${best}.`;", ["remove-input"]),
    code("md`Only prose.`;", ["remove-input"]),
    code("const unseen = 1;", ["remove-cell"]),
  ];
  const { pages } = await exported(cells, { details: { codeAppendix: true } });
  assert.match(pages[1], /Text\.\s+Code: page 3/);
  assert.match(pages[2], /const best = pick/);
  assert.doesNotMatch(pages.join(""), /Only prose|unseen/);
  assert.doesNotMatch((await exported(cells)).text, /pick/);
});
