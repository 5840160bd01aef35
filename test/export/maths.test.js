// Formulas on the page. That each looks right is the matter of same-as-lab.test.js.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const { range } = require("psetbook");
const { texToSvg } = require("../../dist/lib/display/mathjax");
const { code, markdown } = require("../support/command");
const { exported } = require("../support/export");
const { inkRows } = require("../support/ink");

const tex = String.raw;
const sum = (name, count) =>
  range(count)
    .map((k) => `${name}_{${k}}x^2`)
    .join("+");

test("a formula is found in every way that Jupyter takes, and by a search", async () => {
  const cases = [
    [tex`$ \alpha $ and $\hat w_i^2$`, "αandŵ_i^2"],
    [tex`\begin{align*} q &= 71 \\ r &= 72 \end{align*}`, "q=71r=72"],
    [tex`\\(a_1 * b_1 * c\\) \\[ \frac{d+1}{2} \\]`, "a_1∗b_1∗c(d+1)/2"],
    [tex`$\newcommand{\twice}[1]{#1#1} \def\five{5}$`, ""],
    [tex`$\twice{8}\five \in \R$`, "885∈R"],
    [tex`$10{,}920$ is $81.3\%$`, "10,920is81.3%"],
    [tex`pay \$78 and \$79, or \\$80 and \\$81`, "pay$78and$79,or$80and$81"],
    ["`$code$` and `\\$` stay", "$code$and\\$stay"],
    ["| h |\n|---|\n| $|w|$ |", "Table1h|w|"],
    ["> $$u\n> + v$$", "u+v"],
    [tex`$\href{https://example.invalid/?a&b}{z}$`, "z"],
    [tex`$\text{if $k$ is odd}$`, "ifkisodd"],
    [tex`<div style="display:none">$\def\six{66}$</div>` + "\n\n$\\six$", "66"],
  ];
  const files = {
    "macros.tex": tex`\usepackage[x]{y} % sets` + "\n\\newcommand*{\\R}{\\mathbb R}",
  };
  const result = await exported(
    cases.map(([source]) => markdown(source)),
    { files },
  );
  assert.equal(result.text, cases.map(([, shown]) => shown).join(""));
  assert.deepEqual(result.warnings, []);
  assert.match(result.files.join(), /macros\.tex$/);
  assert.doesNotMatch(
    execFileSync("pdfimages", ["-list", result.file], { encoding: "utf8" }),
    /image/,
  );
});

test("equations are numbered within a notebook, and referred to from either side", async () => {
  const numbered = (label) => tex`\begin{equation} ${label} = 0 \label{${label}} \end{equation}`;
  const { text } = await exported({
    "a.ipynb": [
      markdown(tex`See \eqref{c}, $\ref{a}$, \eqref{t}.`),
      markdown(numbered("a")),
      markdown(
        tex`\begin{align} b &= 0 \nonumber \\ c &= 0 \label{c} \end{align} $$t \tag{T} \label{t}$$`,
      ),
    ],
    "b.ipynb": [markdown(tex`${numbered("c")} so \eqref{c}`)],
  });
  assert.equal(text, "See(2),1,(T).a=0(1)b=0c=0(2)t(T)c=0(1)so(1)");
});

test("what is wide or tall is broken, and stays inside the margins at its size", async () => {
  const rows = (count, row) => range(count).map(row).join("\\\\");
  const { file, text } = await exported(
    [
      `$$f=${sum("a", 60)}$$ and $g=${sum("b", 60)}$ and $\\frac{${sum("c", 50)}}{2}$`,
      `$$\\exp\\left(${sum("d", 40)}\\right)^2 + \\sqrt{${sum("e", 40)}}$$`,
      `\\begin{align}${rows(30, (k) => `r_{${k}} &= ${k === 5 ? sum("f", 40) : "\\frac12"}`)}\\end{align}`,
      `$$A=\\begin{bmatrix}${rows(80, (k) => `${k}&2`)}\\end{bmatrix}$$`,
      `- > $\\color{red} ${sum("g", 40)}$ and $$\\text{${"many words ".repeat(30)}}$$`,
      `| a | b |\n|-|-|\n| $${sum("h", 30)}$ | $${sum("i", 30)}$ |`,
    ].map((source) => markdown(source)),
  );
  for (const last of [
    "a_59",
    "b_59",
    "c_49",
    "d_39",
    "e_39",
    "f_39",
    "r_29=1/2(30)",
    "g_39",
    "i_29",
  ])
    assert.ok(text.includes(last), last);
  const pages = Number(/Pages: *(\d+)/.exec(execFileSync("pdfinfo", [file]))[1]);
  for (const page of range(2, pages + 1)) {
    const ink = inkRows(
      execFileSync("pdftoppm", ["-png", "-r", "72", "-f", page, "-l", page, file]),
    );
    assert.ok(
      ink.flat().every((x) => x >= 66 && x <= 546),
      `page ${page}`,
    );
    // Between the text and the page's number.
    assert.deepEqual(ink.slice(735, 745).flat(), [], `page ${page}`);
  }
});

test("every slip is reported at once, with its cell and its formula", async () => {
  const matrix = `$$\\begin{matrix}${range(90).join("&")}\\end{matrix}$$`;
  const slips = [
    [
      tex`$\nosuch{x}$ and $x^a^b$`,
      /\$\\nosuch\{x\}\$ .*macros\.tex.*\n.*cell 1: .*\$x\^a\^b\$ \(Double/,
    ],
    [tex`\begin{align} x`, /\\begin\{align\} has no \\end/],
    [tex`$\eqref{lost}$`, /\\eqref\{lost\}.*no equation with that/],
    [tex`$\frac{1}$`, /\\frac\{1\}.*Missing argument/],
    [tex`\begin{tabular}{c} a \end{tabular}`, /Write a Markdown table/],
    [matrix, /\\begin\{matrix\}0&1.* is too wide/],
    ["![](lost.png)", /"lost.png" is missing/],
    ["![](macros.tex)", /not a JPEG/],
    ["![](broken.png)", /Typst cannot set this/],
  ];
  const outputs = [
    { output_type: "display_data", data: { "application/x-widget": {} }, metadata: {} },
  ];
  const cells = [...slips.map(([source]) => markdown(source)), { ...code(""), outputs }];
  const files = {
    "macros.tex": "\\def\\a{\n1}\n\\setlength{1}{2}\n\\def\\c{3}",
    "broken.png": Buffer.from("\x89PNG nothing", "latin1"),
  };
  await assert.rejects(exported(cells, { files }), ({ message }) => {
    [...slips, ["", /cannot show application\/x-widget/]].forEach(([, report], k) =>
      assert.match(message, new RegExp(`n.ipynb, cell ${k + 1}: .*${report.source}`)),
    );
    assert.match(
      message,
      /^the PDF has 12 errors:\n {2}macros.tex: cannot read line 3, .*Undefined control sequence/,
    );
    return true;
  });
});

test("texToSvg gives a formula's size in em, and refuses a slip", () => {
  // In Computer Modern a digit is half an em wide, and an array's columns are an em apart.
  assert.equal(texToSvg("2027").width, 2);
  assert.equal(texToSvg(tex`\begin{array}{cc}1&2\end{array}`).width, 2);
  assert.ok(texToSvg("y").depth > 0.2 && texToSvg("x").depth < 0.02);
  assert.throws(() => texToSvg(tex`\nosuch`), /Undefined control sequence/);
});

test("a notebook's own macros do not reach the next one", async () => {
  const defining = tex`$\def\a{1} \DeclareMathOperator{\b}{b} \DeclarePairedDelimiter{\c}{|}{|} \a\b\c{x}$`;
  const notebooks = {
    "1.ipynb": [markdown(defining)],
    "2.ipynb": [markdown(tex`$\a$ $\b$ $\c{x}$`)],
  };
  await assert.rejects(exported(notebooks), /3 errors:(\n *2\.ipynb.*Undefined.*){3}$/);
});

test("numcases, and align between single dollars, have each number once", async () => {
  const { text } = await exported([
    markdown(tex`\begin{numcases}{f=} 7 & a \\ 8 & b \end{numcases}`),
    markdown(tex`so $\begin{align} x &= y \end{align}$ holds`),
  ]);
  assert.deepEqual(text.match(/\(\d\)/g), ["(1)", "(2)", "(3)"]);
});

test("\\intertext takes a row with no number", async () => {
  const { text } = await exported([
    markdown("\\begin{align} a &= b \\\\ \\intertext{so that} c &= d \\end{align}"),
  ]);
  assert.match(text, /a=b\(1\)sothatc=d\(2\)/);
});
