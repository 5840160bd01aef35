// The exporter, through a plain `jupyter nbconvert` call on notebooks that already have outputs.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const path = require("node:path");
const { before, test } = require("node:test");
const { PNG } = require("pngjs");
const { md, range, showTable } = require("psetbook");
const { code, markdown, notebook, pdfText, psetbook } = require("../support/command");
const { folderWith } = require("../support/files");
const { capture } = require("../support/host");

const tex = String.raw;
const png = (width) => PNG.sync.write(new PNG({ width, height: 7 }));
const long = (name) => `${name}${"x".repeat(200)}END`;
const withOutputs = (source, outputs, tags) => ({ ...code(source, tags), outputs });
const display = ({ data, metadata = {} }) => ({ output_type: "display_data", data, metadata });
const NAMES = ["$", "#", "[", "a.b", "a|b", '"', "<b>", "$x$", '#panic("x")', "@ref", "// c"];

async function exported(cells, files) {
  const folder = folderWith({ "n.ipynb": notebook(...cells), ...files });
  const result = await psetbook(
    folder,
    "exec",
    "jupyter",
    "nbconvert",
    "--to",
    "psetbook",
    "n.ipynb",
  );
  return { ...result, pdf: path.join(folder, "n.pdf") };
}

// Each formula with what it must show, once spaces are taken out.
const FORMULAS = [
  [tex`$ \alpha $`, "α"],
  [tex`\begin{align} q &= 71 \\ r &= 72 \end{align}`, "q=71r=72"],
  [tex`$$\begin{align} q &= 73 \\ r &= 74 \end{align}$$`, "q=73r=74"],
  [tex`$\newcommand{\twice}[1]{#1#1} \def\five{5}$`, ""],
  [tex`$\twice{8}\five$`, "885"],
  [tex`$$z = 75 \tag{T1} \label{mine}$$`, "z=75(T1)"],
  [tex`see \eqref{mine} or $\eqref{mine}$`, "see(T1)or(T1)"],
  [tex`$\Big\| k \Big\| {\bf 76} \begin{vmatrix} 7 & 7 \end{vmatrix}$`, "76"],
  [
    tex`$\widehat{MSE} = 81 \mathtt{k} \vec{AB} \left( |x| \right) \begin{cases} 8 & 2 \end{cases}$`,
    "=81k",
  ],
  [tex`pay \$78 and \$79`, "pay$78and$79"],
  ["`$code$` stays", "$code$stays"],
  ["a list\n- one\n- two", "•one•two"],
  ["<b>bold</b><br>next", "boldnext"],
  ["| h |\n|---|\n| $|w|$ |", "h|w|"],
];

let result, text;
before(async () => {
  const { outputs } = await capture(() => {
    showTable(NAMES.map((name) => ({ name: `(${name})` })));
    showTable([Object.fromEntries(range(40).map((k) => [`column${k}`, `cell${k}!`]))]);
    md`prose ${NAMES.join(" ")}`;
  });
  result = await exported(
    [
      markdown("# 1. Question\n\n## (a) Part"),
      ...FORMULAS.map(([source]) => markdown(source)),
      markdown(tex`![](my photo.jpg) \(a_1\) Array<number>`),
      markdown("```\nnever closed"),
      markdown(`~~~\n${long("fence")}\n~~~\n\n${long("prose")}`),
      withOutputs(`const λ = [${range(70)}]; // ${long("code")}`, [
        {
          output_type: "stream",
          name: "stdout",
          text: `\x1b[31mβ ≤ ├─\x1b[0m\n${long("out")}\n${"═".repeat(9000)}\n${JSON.stringify(range(900))}\n\u{10fffd}`,
        },
      ]),
      withOutputs(
        "hiddenCode()",
        [
          ...outputs.map(display),
          display({ data: { "text/plain": "bar 3/9" }, metadata: { psetbook: { status: true } } }),
        ],
        ["remove-input"],
      ),
      markdown('![](proof.png) ![](attachment:a.png) <img src="proof2.png" width="50">', {
        attachments: { "a.png": { "image/png": png(12).toString("base64") } },
      }),
    ],
    {
      "proof.png": png(11),
      "proof2.png": png(13),
      "assignment.json": JSON.stringify({
        title: "#Set $1",
        author: "Zoë",
        collaborators: ["A", "B"],
      }),
    },
  );
  assert.equal(result.status, 0, result.output);
  // Only what lies inside the margins counts, so a clipped line is missed.
  text = pdfText(result.pdf, "-layout", "-x", "60", "-y", "55", "-W", "490", "-H", "685").replace(
    /\s/g,
    "",
  );
});

test("maths and Markdown come out as JupyterLab shows them", () => {
  for (const [source, shown] of FORMULAS) assert.ok(text.includes(shown), source);
  assert.doesNotMatch(text, /parallel|rgb|DejaVu|psetbookmaths|newcommand/);
});

test("long lines and wide tables are whole", () => {
  for (const name of ["fence", "prose", "code", "out"]) assert.ok(text.includes(long(name)), name);
  for (const count of [70, 900]) assert.ok(text.includes(`[${range(count)}]`));
  assert.equal(text.match(/═/g).length, 9000);
  for (const k of range(40)) assert.ok(text.includes(`cell${k}!`), `cell ${k}`);
});

test("Unicode is set, and a glyph that no font has is reported", () => {
  for (const expected of ["constλ=", "β≤├─", "Zoë", "Collaborators:A,B", "#Set$1"])
    assert.ok(text.includes(expected), expected);
  assert.match(result.output, /n.ipynb, cell \d+: no font has .*U\+10FFFD/);
});

test("slips that Jupyter passes over are reported", () => {
  for (const advice of [/is no image/, /is not maths/, /<number> is read as HTML/])
    assert.match(result.output, advice);
  assert.equal(result.output.match(/n\.ipynb, cell/g).length, 4);
});

test("names stay text, and hidden code and progress bars stay out", () => {
  for (const name of NAMES) assert.ok(text.includes(`(${name.replace(" ", "")})`), name);
  assert.ok(text.includes(`prose${NAMES.join("").replace(" ", "")}`));
  assert.doesNotMatch(text, /hiddenCode|bar3/);
});

test("linked and pasted images are in it, and it has bookmarks", () => {
  const listing = execFileSync("pdfimages", ["-list", result.pdf], { encoding: "utf8" });
  assert.deepEqual(
    [...listing.matchAll(/image +(\d+)/g)].map(([, width]) => width),
    ["11", "12", "13"],
  );
  const xml = execFileSync("pdftohtml", ["-xml", "-i", "-stdout", result.pdf], {
    encoding: "utf8",
  });
  assert.match(
    xml,
    /<outline>\s*<item page="2">1\. Question<\/item>\s*<outline>\s*<item page="2">\(a\) Part/,
  );
});

test("what cannot be shown is an error that names its cell", async () => {
  const cases = [
    [markdown(tex`$\nosuch{x}$`), /cannot typeset .*nosuch/],
    [markdown(tex`\begin{align} x`), /has no \\end/],
    [markdown(tex`$\eqref{lost}$`), /no equation with that/],
    [markdown("![](https://example.invalid/a.png)"), /is not fetched/],
    [markdown("![](n.ipynb)"), /not a JPEG/],
    [
      withOutputs("", [
        display({ data: { "application/vnd.vegalite.v5+json": {}, "text/plain": "" } }),
      ]),
      /cannot show/,
    ],
  ];
  for (const [cell, message] of cases) {
    const { status, output } = await exported([markdown("fine"), cell]);
    assert.equal(status, 1);
    assert.match(output, new RegExp(`n.ipynb, cell 2.*${message.source}`));
  }
});
