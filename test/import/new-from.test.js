// Notebooks of our own, in the styles in which courses hand theirs out.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { PNG } = require("pngjs");
const { code, markdown, pdfText, psetbook, succeeds } = require("../support/command");
const { folderWith, readJson, readText } = require("../support/files");

const png = PNG.sync.write(new PNG({ width: 8, height: 8 }));
const python = (cells, metadata = {}) =>
  JSON.stringify({
    cells: cells.map((cell) => (typeof cell === "string" ? code(cell) : cell)),
    metadata: { kernelspec: { name: "python3", language: "python" }, ...metadata },
    nbformat: 4,
    nbformat_minor: 2,
  });
const graded = (cell, nbgrader) => ({ ...cell, metadata: { nbgrader } });

const PLAIN = python([
  "from google.colab import drive\ndrive.mount('/content/drive')\nFOLDER = 'ml/hw1'\n%cd $FOLDER\n!pip install seaborn",
  markdown(
    '<h2 align="center">Problem 1: Tides</h2>\n\n![](../figures/tide%20gauge.png) ![](attachment:a.png) <img src="lost.png"> \\includegraphics[width=2cm]{gone.png}',
    {
      attachments: { "a.png": { "image/png": png.toString("base64") } },
    },
  ),
  `import os
import numpy as np  # arrays
from gauge import smooth, given
DATA = os.path.join("..", "data")
heights = np.loadtxt(os.path.join(DATA, "Tides.csv"))
def later():
    for year in (1, 2):
        np.load(f"years/{year}.npy")
    np.savetxt("result.csv", heights)
    print("%d rows"
          % len(heights))
    return smooth(heights), given()
note = """
!not a magic
"""  # "unused.csv"`,
  markdown(
    "#### (a) Mean\n\nShow that $\\bar h = \\frac1n \\sum h_i$, and that $\\nope x$, or $\\frac{1}{$.\n\n\\begin{align} x",
  ),
  `def new(class_, default, n=3, *rest, label="a'b", scale=np.pi, **options):
    """Gives a */ b, as \`\`\`code\`\`\` does.

    More, with \${this}.
    """
    PYTHON_ONLY = 1
    # YOUR CODE HERE

class number(Base):
    '''A model.'''
    def __init__(self, k=None): pass
    @property
    def size(self): ...
    @staticmethod
    def name(var): raise NotImplementedError
    def delete(self, this): pass`,
  markdown("#### (b) Explain\n\nWhy?"),
  markdown("## Problem 2: Moon\n\n```\n# not a heading\n```\n\n**Your answer:** *fill this in*"),
  { cell_type: "raw", metadata: {}, source: "# <raw> text" },
  "",
]);

const NBGRADER = python([
  markdown("Bees\n====\n\nCounting."),
  markdown("### Count"),
  graded(
    code(
      'def count(hive):\n    """How many."""\n    # YOUR CODE HERE\n    raise NotImplementedError()',
    ),
    { solution: true },
  ),
  graded(code("assert count([1]) == 1  # PYTHON_ONLY"), { grade: true }),
  markdown("### Reflect"),
  graded(markdown("YOUR ANSWER HERE"), { solution: true, grade: true }),
]);

const OTTER = python(
  [
    '# Initialize Otter\nimport otter\ngrader = otter.Notebook("hw.ipynb")',
    markdown("# Lab 3"),
    markdown("## 1. Kites\n\n<!-- BEGIN QUESTION -->\n\n**Question 1.1.** Set `span`."),
    "span = ...\nkites = pd.read_csv('/content/drive/MyDrive/lab/kites.csv')\npd.read_csv('absent.csv')",
    'grader.check("q1_1")',
    graded(markdown("**Question 1.2.** Why?"), { solution: true }),
    markdown("_Type your answer here, replacing this text._"),
    markdown("<!-- END QUESTION -->\n\n## 2. Wind\n\n**Question 2.1.** Plot it."),
    "...",
    "grader.export(pdf=False)",
  ],
  { otter: {} },
);

const FORMAT_3 = JSON.stringify({
  nbformat: 3,
  metadata: {},
  worksheets: [
    {
      cells: [
        { cell_type: "heading", level: 3, source: ["Exercise 9"] },
        {
          cell_type: "code",
          input: ["def old(x):\r\n", '    print "PYTHON_ONLY"\r\n'],
          outputs: [],
        },
      ],
    },
  ],
});

test("a course's notebooks become an assignment that builds, with every part to answer", async (t) => {
  const course = {
    "plain/hw.ipynb": PLAIN,
    "plain/gauge.py":
      "def smooth(h):\n    # TODO\n    pass\n\ndef given():\n    return open('given.txt')",
    ...Object.fromEntries(
      [
        "data/other.csv",
        "plain/years/1.npy",
        "plain/given.txt",
        "plain/result.csv",
        "plain/unused.csv",
        "otter/kites.csv",
      ].map((name) => [name, name]),
    ),
    "data/tides.csv": "1\n2\n",
    "figures/tide gauge.png": png,
    "nbgrader/hw.ipynb": NBGRADER,
    "otter/hw.ipynb": OTTER,
    "old.ipynb": FORMAT_3,
  };
  const root = folderWith(course);
  const sources = ["plain/hw.ipynb", "nbgrader/hw.ipynb", "otter/hw.ipynb", "old.ipynb"];
  const output = await succeeds(psetbook(root, "new", "mine", "--from", ...sources));
  const cellsOf = (name) =>
    readJson(root, "mine", name).cells.map((cell) => ({ ...cell, source: cell.source.join("") }));

  await t.test("it copies the files that the cells name, and leaves the originals alone", () => {
    const isFile = (name) => fs.statSync(path.join(root, "mine", name)).isFile();
    assert.deepEqual(
      fs.readdirSync(path.join(root, "mine"), { recursive: true }).filter(isFile).sort(),
      [
        ...[
          "1-hw.ipynb",
          "2-hw.ipynb",
          "3-hw.ipynb",
          "4-old.ipynb",
          "assignment.json",
          "data/tides.csv",
        ],
        ...[
          "figures/tide gauge.png",
          "gauge.ts",
          "given.txt",
          "kites.csv",
          "missing-image.svg",
          "original/gauge.py",
          "years/1.npy",
        ],
      ],
    );
    for (const [name, content] of Object.entries(course))
      assert.equal(readText(root, name), `${content}`);
    assert.match(output, /\.\.\/data\/Tides.csv is now data\/tides.csv/);
    assert.match(output, /Not found.*: absent.csv\n/);
  });

  await t.test("it lists what it drops or sets aside", () => {
    for (const line of [
      "!pip install",
      "drive.mount",
      "FOLDER =",
      "grader.export",
      "\\nope",
      "lost.png",
    ])
      assert.ok(output.includes(line), line);
    const text = cellsOf("1-hw.ipynb")
      .map(({ source }) => source)
      .join("\n");
    assert.doesNotMatch(text, /drive|FOLDER|seaborn/);
    assert.match(text, /!not a magic/);
  });

  await t.test("check lists each part as unanswered", async () => {
    const listed = await succeeds(psetbook(root, "check", "mine"));
    assert.deepEqual(
      Array.from(listed.matchAll(/^ {2}(\w+) +(.*)/gm), ([, status, name]) => `${status} ${name}`),
      [
        ...["1(a) Mean", "1(b) Explain", "Problem 2: Moon", "Bees: Count", "Bees: Reflect"],
        ...["Question 1.1.", "Question 1.2.", "Question 2.1.", "Exercise 9", "gauge.ts"],
      ].map((name) => `unanswered ${name}`),
    );
  });

  await t.test("the PDF has the prose, and none of the folded Python", async () => {
    await succeeds(psetbook(root, "build", "mine"));
    const text = pdfText(path.join(root, "out/mine/writeup.pdf"));
    assert.match(
      text,
      /(image is missing[^]*){2}Show that[^]*\$\\nope x\$[^]*# <raw> text[^]*How many[^]*Plot it/,
    );
    assert.doesNotMatch(text, /course.s Python|% len|YOUR ANSWER|Type your answer/);
  });
});

test("a file that is no Python notebook gets a clear error, and nothing is made", async () => {
  const files = {
    "hw.py": ["", /hw.py is empty/],
    "page.ipynb": ["<!DOCTYPE html>", /page.ipynb is not a Jupyter notebook/],
    "null.ipynb": ["null", /has no cells/],
    "r.ipynb": [python(["1"], { kernelspec: { language: "R" } }), /written in R/],
    "bad.ipynb": [python([{ cell_type: "code" }]), /cell 1 has no "source"/],
  };
  const root = folderWith(
    Object.fromEntries(Object.entries(files).map(([name, [text]]) => [name, text])),
  );
  for (const [name, [, message]] of Object.entries({
    ...files,
    "absent.ipynb": ["", /there is no file/],
  })) {
    const { status, output } = await psetbook(root, "new", "mine", "--from", name);
    assert.notEqual(status, 0);
    assert.match(output, message);
    assert.ok(!fs.existsSync(path.join(root, "mine")));
  }
});
