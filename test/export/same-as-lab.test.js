// Formulas in the PDF against the same formulas in JupyterLab, picture by picture.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { markdown, notebook } = require("../support/command");
const { exported } = require("../support/export");
const { folderWith } = require("../support/files");
const { betweenRules, difference, inkRows } = require("../support/ink");
const { openLab, WITH_BROWSER } = require("../support/lab");

const tex = String.raw;
const FORMULAS = fs.readFileSync(path.join(__dirname, "formulas.txt"), "utf8").trim().split("\n");
const INLINE = [tex`\frac{a}{b}`, tex`\sum_{i=1}^n x_i`, tex`\max_w f`, tex`\int_0^1 \sqrt{x^2}`];
const SOURCES = [...FORMULAS.map((one) => `$$${one}$$`), ...INLINE.map((one) => `$${one}$`)];
const MACROS = {
  "macros.tex": tex`\usepackage[a]{b} \newcommand*{\R}{\mathbb{R}} \newcommand{\norm}[1]{\|#1\|}`,
};

/** Formulas of the list, each with what a faulty exporter might make of it. */
const FAULTS = [
  [tex`\begin{array}{cc}1&2\\3&4\end{array}`, tex`\begin{array}{c}12\\34\end{array}`],
  [tex`\begin{bmatrix}1&2&3\\4&5&6\end{bmatrix}`, tex`\begin{bmatrix}1&2&3\\4&5&7\end{bmatrix}`],
  [tex`{e^x}^2`, tex`e^{x^2}`],
  [tex`x_i^2`, tex`x_2^i`],
  [tex`\sigma^22\pi`, tex`\sigma^{22}\pi`],
  [tex`\frac{1}{\frac{1}{2}}`, tex`\frac{\frac{1}{1}}{2}`],
  [tex`(X^\top X+\lambda I)^{-1}X^\top y`, tex`(X^\top X+\lambda I)_{-1}X^\top y`],
  [
    FORMULAS.find((one) => one.includes("cc|c")),
    tex`\left[\begin{array}{ccc}1&0&5\\0&1&7\end{array}\right]`,
  ],
];

/** The size of the type in both sets of pictures, in pixels. */
const EM = 40;

async function inThePdf(sources) {
  const { file } = await exported([markdown(sources.join("\n\n---\n\n"))], { files: MACROS });
  const pixels = (points) => String(Math.round((points * EM) / 10.5));
  const body = ["-x", pixels(60), "-y", pixels(58), "-W", pixels(490), "-H", pixels(678)];
  const folder = folderWith();
  execFileSync("pdftoppm", ["-png", "-r", pixels(72), "-f", "2", ...body, file, `${folder}/page`]);
  return fs
    .readdirSync(folder)
    .sort()
    .flatMap((page) => betweenRules(inkRows(fs.readFileSync(`${folder}/${page}`)), pixels(450)));
}

async function inJupyterLab(t, sources) {
  const size = 25;
  const cells = sources.flatMap((_, k) =>
    k % size ? [] : markdown(sources.slice(k, k + size).join("\n\n---\n\n")),
  );
  const folder = folderWith({ "n.ipynb": notebook(...cells), ...MACROS });
  const { page } = await openLab(t, folder, "n.ipynb", { viewport: { width: 1400, height: 6000 } });
  await page
    .locator(".jp-Notebook mjx-container")
    .nth(sources.length - 1)
    .waitFor({ state: "attached" });
  await page.addStyleTag({
    content: `mjx-container { font-size: ${EM}px !important; margin: 20px !important }
      .jp-RenderedMarkdown hr { border: 1px solid black } .jp-cell-toolbar { display: none }`,
  });
  const pictures = [];
  for (const cell of await page.locator(".jp-Notebook .jp-RenderedMarkdown").all()) {
    await cell.scrollIntoViewIfNeeded();
    await page.evaluate("document.fonts.ready.then(() => {})");
    pictures.push(...betweenRules(inkRows(await cell.screenshot()), 800));
  }
  return pictures;
}

test("every formula looks in the PDF as it does in JupyterLab", WITH_BROWSER, async (t) => {
  assert.ok(new Set(FORMULAS).size >= 150);
  const pdf = await inThePdf([...SOURCES, ...FAULTS.map(([, faulty]) => `$$${faulty}$$`)]);
  const lab = await inJupyterLab(t, SOURCES);
  assert.deepEqual([lab.length, pdf.length], [SOURCES.length, SOURCES.length + FAULTS.length]);
  const differences = SOURCES.map((source, k) => [source, difference(lab[k], pdf[k], EM)]);
  assert.deepEqual(
    differences.filter(([, found]) => found),
    [],
  );
  FAULTS.forEach(([right, faulty], k) =>
    assert.ok(difference(lab[FORMULAS.indexOf(right)], pdf[SOURCES.length + k], EM), faulty),
  );
});
