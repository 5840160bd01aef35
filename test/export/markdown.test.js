// Markdown, HTML, LaTeX in prose, and outputs.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const { PNG } = require("pngjs");
const { md, range, showTable } = require("psetbook");
const { partsOf } = require("../../dist/scripts/notebook/parts");
const { code, markdown, pdfText } = require("../support/command");
const { exported } = require("../support/export");
const { capture } = require("../support/host");

const tex = String.raw;
const png = (width) => PNG.sync.write(new PNG({ width, height: 10 }));
const long = (name) => `${name}${"x".repeat(200)}END`;
const display = ({ data, metadata = {} }) => ({ output_type: "display_data", data, metadata });
const showing = (...outputs) => ({ ...code("hiddenCode()", ["remove-input"]), outputs });
const asXml = (file) =>
  execFileSync("pdftohtml", ["-xml", "-i", "-stdout", file], { encoding: "utf8" });

/** Each case is a cell, and its text in the PDF without spaces. */
async function assertShown(cases, options) {
  const result = await exported(
    cases.map(([source]) => markdown(source)),
    options,
  );
  assert.equal(result.text, cases.map(([, shown]) => shown).join(""));
  return result;
}

test("Markdown and HTML read as in JupyterLab", async () => {
  const { warnings } = await assertShown([
    ['a-?b --flag x---y "q" it\'s #x @y // z', "a-?b--flagx---y“q”it’s#x@y//z"],
    ["a list\n- one\n- [x] two\n- [ ] three", "alist•one•☑two•☐three"],
    ["3. c\n4. d\n   1. inner", "3.c4.dA.inner"],
    ['<ol type="i" start="4"><li>iv<li value="9">ix</ol>', "iv.ivix.ix"],
    ["<b>bold</b><br>next &lt;&amp; ~~struck~~", "boldnext<&struck"],
    ['<span hidden>A</span><p style="display: none">B</p><!-- C --><style>D</style>seen', "seen"],
    ["<details open><summary>Hint</summary>inside</details>", "Hintinside"],
    ["```\nnever closed", "neverclosed"],
    ["    \\textbf{code}", "\\textbf{code}"],
    [tex`C:\Users\me`, tex`C:\Users\me`],
  ]);
  assert.deepEqual(warnings, []);
});

test("LaTeX in prose is set", async () => {
  const { warnings, file } = await assertShown(
    [
      [tex`\textbf{b \emph{i}} \texttt{t} by \ref{thm}, \ref{alg}, \ref{fig}`, "bitby2,1,2"],
      [
        tex`\begin{theorem} One. \end{theorem} \begin{lemma*} Aid. \end{lemma*}`,
        "Theorem1.One.Lemma.Aid.",
      ],
      [
        "\\begin{theorem}[Bayes]\\label{thm}\n    Two $x$.\n\n    More.\n\\end{theorem}",
        "Theorem2(Bayes).Twox.More.",
      ],
      [
        tex`\begin{proof} \begin{itemize} \item a \item b \end{itemize} So. \end{proof}`,
        "Proof.•a•bSo.□",
      ],
      [
        tex`\begin{algorithm} \caption{Descent} \label{alg} \begin{algorithmic}[1] \While{$g > 0$}
          \State step \Comment{once} \ENDWHILE \State \Return $w$ \end{algorithmic} \end{algorithm}`,
        "Algorithm1.Descent1.whileg>0do2.step▷once3.endwhile4.returnw",
      ],
      ['![](p.png "First $k$")', "Figure1.Firstk"],
      [
        tex`\begin{figure} \includegraphics{p.png} \caption{Next} \label{fig} \end{figure}`,
        "Figure2.Next",
      ],
      ['<figure><img src="p.png"><figcaption>Last</figcaption></figure>', "Figure3.Last"],
    ],
    { files: { "p.png": png(20) } },
  );
  assert.deepEqual(warnings, []);
  assert.match(asXml(file), /<b>Theorem 1/);
});

test("each loss has a warning that says what to write", async () => {
  const cases = [
    ["a <b and c> d", /<b and c> is read as HTML/, "ad"],
    ["Array<number>", /<number> is read as HTML/, "Array"],
    ["![](my photo.jpg)", /is not read as an image/, "![](myphoto.jpg)"],
    [tex`\(a_1\)`, /is not maths/, "(a_1)"],
    [tex`\section{Two}`, /\\section is LaTeX.*##/, tex`\section{Two}`],
    [tex`let \alpha be`, /\\alpha is LaTeX.*between dollars/, tex`let\alphabe`],
    ["![Badge](https://example.invalid/a.svg)", /is not fetched/, "[Badge]"],
    ['<video><source src="a.mp4"></video>', /cannot show <video>/, "[a.mp4]"],
    ["<details><summary>Hint</summary>inside</details>", /is folded/, "Hint"],
    ["from $5 to $6", /Write a plain dollar/, "from5to6"],
    [tex`$$a \\ b$$`, /stays on one line/, "ab"],
    ["lone[^1]", /is not read as a footnote/, "lone[^1]"],
    ["\u{10fffd}", /no font has .*U\+10FFFD/, ""],
  ];
  const { warnings, text } = await exported(cases.map(([source]) => markdown(source)));
  assert.equal(warnings.length, cases.length, warnings.join("\n"));
  cases.forEach(([, warning], k) =>
    assert.match(warnings[k], new RegExp(`cell ${k + 1}: .*${warning.source}`)),
  );
  assert.ok(text.startsWith(cases.map(([, , shown]) => shown).join("")), text);
});

test("a table's cells stand where a browser puts them", async () => {
  const { file } = await exported([
    markdown(`<table><tr><th rowspan="2">actual<th colspan="2">predicted
      <tr><th>ham<th>spam<tr><td rowspan="9">all<td>hh1<td>ss1<tr><td>hh2<td>ss2</table>`),
  ]);
  const words = [
    ...pdfText(file, "-bbox", "-f", "2").matchAll(/xMin="(.*?)".*xMax="(.*?)".*>(.*)<\/word/g),
  ];
  const span = Object.fromEntries(
    words.map(([, from, to, word]) => [word, [Number(from), Number(to)]]),
  );
  const isUnder = (a, b) => span[a][0] < span[b][1] && span[b][0] < span[a][1];
  for (const [cell, head] of Object.entries({
    all: "actual",
    hh1: "ham",
    hh2: "ham",
    ss1: "spam",
    ss2: "spam",
  }))
    assert.deepEqual(
      ["actual", "ham", "spam"].filter((one) => isUnder(cell, one)),
      [head],
      cell,
    );
});

test("linked and pasted images are in it, at the sizes asked for", async () => {
  const attachments = { "a.png": { "image/png": png(12).toString("base64") } };
  const source = `![](attachment:a.png) <img src="b.png" width="96"> <img src="c.png" style="width:48px">
    <img src="d.png" height="20"> <img src="e%20f.png" width="50%">`;
  const files = { "b.png": png(20), "c.png": png(30), "d.png": png(40), "e f.png": png(330) };
  const result = await exported([markdown(source, { attachments })], { files });
  const listing = execFileSync("pdfimages", ["-list", result.file], { encoding: "utf8" });
  const images = listing
    .split("\n")
    .map((line) => line.trim().split(/ +/))
    .filter((row) => row[2] === "image");
  // Each image's pixels across, and its pixels to the inch.
  assert.deepEqual(
    images.map((row) => `${row[3]} ${row[12]}`),
    ["12 72", "20 20", "30 60", "40 48", "330 100"],
  );
  assert.equal(result.files.length, 4);
});

test("outputs are whole, and names in them stay text", async () => {
  const names = [
    "$",
    "#",
    "[",
    "a.b",
    "a|b",
    '"',
    "<b>",
    "$x$",
    '#panic("x")',
    "@ref",
    "//c",
    "\\emph{a}",
    "\\begin{a}",
    "$$",
    "[^1]",
  ];
  const { outputs } = await capture(() => {
    showTable(names.map((name) => ({ name: `(${name})` })));
    showTable([Object.fromEntries(range(40).map((k) => [`column${k}`, `cell${k}!`]))]);
    md`prose ${names.join(" ")}`;
  });
  const stream = `\x1b[31mβ ≤ ├─\x1b[0m\n${long("out")}\n${"═".repeat(9000)}\nold\rnew\0\x07 half\ud83d`;
  const { text, warnings } = await exported([
    markdown(`~~~\n${long("fence")}\n~~~\n\n${long("prose")} a\0b\ud83d`),
    {
      ...code(`const λ = [${range(70)}]; // ${long("code")}`),
      outputs: [{ output_type: "stream", text: stream }],
    },
    showing(
      ...outputs.map(display),
      display({ data: { "text/plain": "bar 3/9" }, metadata: { psetbook: { status: true } } }),
    ),
  ]);
  const wanted = [
    ...["fence", "prose", "code", "out"].map(long),
    ...range(40).map((k) => `cell${k}!`),
    ...names.map((name) => `(${name})`),
    ...[`constλ=[${range(70)}]`, "β≤├─", "newhalf\ufffd", `prose${names.join("")}`],
  ];
  for (const piece of wanted) assert.ok(text.includes(piece), piece);
  assert.equal(text.match(/═/g).length, 9000);
  assert.deepEqual(warnings, []);
  assert.doesNotMatch(text, /hiddenCode|bar3|old/);
});

test("figures that code drew are numbered with the others, through all notebooks", async () => {
  const figure = (caption) =>
    showing(
      display({
        data: { "image/png": png(20).toString("base64") },
        metadata: { psetbook: { caption } },
      }),
      display({
        data: { "text/markdown": caption },
        metadata: { psetbook: { repeatsCaption: true } },
      }),
    );
  const { text } = await exported(
    {
      "a.ipynb": [figure("Error by $k$"), markdown('![](p.png "Photo")')],
      "b.ipynb": [markdown(tex`See \ref{last}.`), figure(tex`Last \label{last}`)],
    },
    { files: { "p.png": png(20) } },
  );
  assert.equal(text, "Figure1.ErrorbykFigure2.PhotoSee3.Figure3.Last");
});

test("the PDF and `check` find the same questions and parts", async () => {
  const cells = [
    markdown("1\\. First\n===\n\n## (a) *One* ##\n\n```\n# code\n```\n\n<!--\n# comment\n-->"),
    markdown("<h2>(b) Two</h2>\n\n$$\n# 3\n$$".replace("# 3", "\\# 3")),
  ];
  const { sections, file } = await exported(cells);
  const titles = ["1. First", "(a) One", "(b) Two"];
  assert.deepEqual(
    sections.map(({ title }) => title),
    titles,
  );
  assert.deepEqual(
    partsOf({ cells }, "n").map(({ title }) => title),
    titles.slice(1),
  );
  assert.match(
    asXml(file),
    /<outline>\s*<item page="2">1\. First<\/item>\s*<outline>\s*<item page="2">\(a\) One/,
  );
});

test("a table's row that loses its end has a warning", async () => {
  const table = "| a | b |\n|-|-|\n| $P(A|B)$ | x \\| y |\n| P(A|B) | lost |\n\n| c | d | e |";
  const { warnings } = await exported([markdown(table)]);
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /cell 1: .*lost.* has more cells than its table/);
});

test("LaTeX's lists keep their own marks, and a tie before a reference is a space", async () => {
  const list = (option, items) => `\\begin{enumerate}${option} ${items} \\end{enumerate}\n\n`;
  const { text } = await exported([
    markdown(
      list("[(a)]", "\\item One \\item Two") +
        list("[label=\\Roman*.]", "\\item Three \\item Four") +
        list("", "\\item[(x)] Five") +
        "\\begin{lemma}\\label{l} True. \\end{lemma} By Lemma~\\ref{l}.",
    ),
  ]);
  assert.match(text, /a\.Oneb\.TwoI\.ThreeII\.Four\(x\)Five.*ByLemma1\./);
});

test("footnotes are at the foot of the page", async () => {
  const { file } = await exported([
    markdown("A claim[^x] and more\\footnote{Inline.} too.\n\n[^x]: Below *it*.\n\nEnd."),
  ]);
  const text = pdfText(file, "-raw", "-f", "2").replace(/\s/g, "");
  assert.match(text, /Aclaim1andmore2too\.End\.1Belowit\.2Inline\./);
});
