// What `new --from` does around the translator, on handouts of our own.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { convertAll } = require("../../dist/scripts/import/convert");
const { CourseFiles } = require("../../dist/scripts/import/files");
const { readOriginals } = require("../../dist/scripts/import/original");
const { code, markdown, psetbook, succeeds } = require("../support/command");
const { folderWith, readJson, readText } = require("../support/files");

const notebookOf = (cells, metadata = {}) =>
  JSON.stringify({
    cells: cells.map((cell) => (typeof cell === "string" ? code(cell) : cell)),
    metadata,
    nbformat: 4,
  });

/** Imports in this process. Gives each notebook's cells without the folded Python, and the files. */
async function imported(handout, places = Object.keys(handout).slice(0, 1)) {
  const root = folderWith(handout);
  const files = new CourseFiles();
  const { notebooks } = await convertAll(
    readOriginals(places.map((place) => path.join(root, place))),
    files,
  );
  const texts = notebooks.map(({ notebook }) =>
    notebook.cells
      .filter(({ metadata }) => !metadata.tags.includes("remove-cell"))
      .map(({ source }) => source),
  );
  return { texts, files };
}

const okTest = (...cases) => ({
  suites: [{ cases: cases.map((one) => (one.code ? one : { code: one })) }],
});

test("the student writes only the answer, and the course's tests then pass", async () => {
  const root = folderWith({
    "course/data/tides.csv": "port,height\nBrest,6\nCork,3\nBrest,9\n",
    "course/hw/gauge.py":
      'import pandas as pd\n\ndef load():\n    return pd.read_csv("../data/tides.csv")\n',
    "course/hw/tests/q2.py": `test = {"suites": [{"cases": [{"code": r"""\n    >>> spread(heights * 2)\n    12\n    """, "hidden": False}]}]}`,
    "course/hw/hw.ipynb": notebookOf(
      [
        'import otter\ngrader = otter.Notebook("hw.ipynb")',
        markdown("# Homework 2: Tides\n\nRead this first."),
        "print(1)",
        markdown("## Question 1\n\n### 1.1 Background\n\nTides turn.\n\n### 1.2 Range"),
        "%matplotlib inline\nimport numpy as np\nfrom gauge import load\nheights = load()['height'].values\nn = 3",
        'def spread(h):\n    """The range of an array."""\n    # YOUR CODE HERE\n    raise NotImplementedError()',
        'grader.check("q1")\ngrader.check("q2")',
        "assert n == 3",
      ],
      {
        otter: {
          tests: {
            q1: okTest(">>> n = 6\n>>> spread(heights) == n\nTrue", {
              code: ">>> SECRET",
              hidden: true,
            }),
          },
        },
      },
    ),
  });
  const output = await succeeds(psetbook(root, "new", "mine", "--from", "course/hw/hw.ipynb"));
  assert.match(output, /Translated (\d+) of \1 statements/);
  assert.match(readText(root, "mine/gauge.ts"), /"data\/tides.csv"/);
  assert.equal(readText(root, "mine/original/gauge.py"), readText(root, "course/hw/gauge.py"));
  assert.equal(readJson(root, "mine/assignment.json").title, "Homework 2: Tides");
  const notebook = readJson(root, "mine/hw.ipynb");
  assert.doesNotMatch(JSON.stringify(notebook), /SECRET/);
  const folded = notebook.cells.filter(({ metadata }) => metadata.tags.includes("remove-cell"));
  assert.match(JSON.stringify(folded), /raise NotImplementedError/);

  const answer = notebook.cells.find(({ metadata }) => metadata.tags.includes("solution"));
  const stub = answer.source.join("");
  const checkWith = async (body) => {
    answer.source = stub.replace(/(return )?unanswered\(.*\);/, body);
    fs.writeFileSync(path.join(root, "mine/hw.ipynb"), JSON.stringify(notebook));
    return (await psetbook(root, "check", "mine", "--strict")).output;
  };
  assert.match(await checkWith("return h.max();"), /failing +1.2 Range/);
  assert.match(
    await checkWith("return h.max() - h.min();"),
    /done +1.2 Range[^]*3 checks passed[^]*1 done, 0 failing, 0 unanswered\n/,
  );
});

test("a folder of scripts gives a notebook for each that runs, and helpers for the rest", async () => {
  const { texts, files } = await imported(
    {
      "src/main.py": `"""Run this."""\nimport argparse\nfrom fit import slope\n\n# Doubles it.\ndef twice(x):\n    return 2 * x\n\nif __name__ == "__main__":\n    parser = argparse.ArgumentParser()\n    parser.add_argument("--step-size", type=float, default=0.5)\n    print(twice(slope(parser.parse_args().step_size)))\n`,
      "src/fit.py":
        "import util\n\ndef slope(x):\n    return x + util.ONE\n\nif __name__ == '__main__':\n    print(slope(7))\n",
      "src/util.py": "ONE = 1\n",
      "src/notes.py": "# %% [markdown]\n# # Notes\n# %%\nprint(5)\n",
    },
    ["src"],
  );
  const [fit, main, notes] = texts;
  assert.equal(texts.length, 3);
  assert.match(fit.at(-1), /slope\(7\)/);
  assert.match(
    main.join("|"),
    /Run this[^]*\|\/\/ Doubles it.\nfunction twice[^]*\|[^]*step_size = 0.5/,
  );
  assert.doesNotMatch(main.join(""), /Fill in|__main__/);
  assert.deepEqual([notes[0], notes.length], ["# Notes", 2]);
  assert.ok(files.made.has("fit.ts") && files.made.has("util.ts"));
});

test("%%writefile makes its file, inside the assignment only, and the text stays text", async () => {
  const text = "a,`b`,${c}\\n\n";
  const { texts, files } = await imported({
    "hw.ipynb": notebookOf([
      `%%writefile small.csv\n${text}`,
      "%%writefile shapes.py\ndef area(r: float):\n    return 3 * r * r",
      "%%writefile ../outside.txt\nx",
      "%%writefile assignment.json\nx",
      "%%bash\nrm x",
      "if True:\n    !ls\n%time print(2)",
    ]),
  });
  assert.deepEqual([...files.made.keys()].sort(), ["original/shapes.py", "shapes.ts", "small.csv"]);
  assert.equal(files.made.get("small.csv"), text);
  const written = [];
  new Function("fs", texts[0][1].replace(/^import.*/, ""))({
    writeFileSync: (...args) => written.push(args),
  });
  assert.deepEqual(written, [["small.csv", text]]);
  assert.equal(texts[0].filter((source) => source.includes("[Fill in")).length, 2);
  assert.match(texts[0].at(-1), /\(2\);$/);
});

test("helpers with one name from two folders stay apart", async () => {
  const notebook = notebookOf(["from util import K\nprint(K)"]);
  const { texts, files } = await imported(
    { "a/hw.ipynb": notebook, "a/util.py": "K = 1", "b/hw.ipynb": notebook, "b/util.py": "K = 2" },
    ["a", "b"],
  );
  assert.match(files.made.get("util.ts"), /K = 1/);
  assert.match(files.made.get("helpers-2/util.ts"), /K = 2/);
  assert.match(texts[1].join(""), /from "\.\/helpers-2\/util"/);
});

test("a path is rewritten only if it always has that value", async () => {
  const { texts } = await imported({
    "hw/hw.ipynb": notebookOf([
      'import numpy as np\nname = "a.txt"\nfor name in ["b.txt"]:\n    np.loadtxt("../data/" + name)',
    ]),
    "data/a.txt": "1",
    "data/b.txt": "2",
  });
  assert.match(texts[0].at(-1), /loadtxt\(("data\/" \+ name|`data\/\$\{name\}`)\)/);
});

test("each way of leaving room for an answer gives one placeholder, and nothing else does", async () => {
  const cases = [
    [1, markdown("**TODO: Your answer here**")],
    [1, markdown("[Your answer here, 2-3 sentences]")],
    [1, markdown("**A:**")],
    [1, markdown("### Answer")],
    [1, markdown("### Answer"), markdown("")],
    [1, markdown("")],
    [1, code("")],
    [1],
    [0, markdown("### Answer"), markdown("It is 4, since 2 + 2 = 4.")],
    [0, markdown("**A:** Four.")],
    [0, markdown("### Example\n\nTake a = 1.")],
  ];
  const names = cases.map((_, k) => `${k}.ipynb`);
  const handout = cases.map(([, ...cells], k) => [
    names[k],
    notebookOf([
      markdown("# HW"),
      markdown("## Question 1\n\nWhat is it?"),
      ...cells,
      markdown("## Submission\n\nUpload it."),
      markdown(""),
    ]),
  ]);
  const { texts } = await imported(Object.fromEntries(handout), names);
  const counts = texts.map((cells) =>
    cells
      .join("\n")
      .split("Submission")
      .map((half) => half.split("[Fill in").length - 1),
  );
  assert.deepEqual(
    counts,
    cases.map(([count]) => [count, 0]),
  );
});

test("too much code is refused, and deep nesting is left as Python", async () => {
  await assert.rejects(
    imported({ "big.py": "x = 1\n".repeat(200_000) }),
    /more than 1,000,000 characters/,
  );
  const { texts } = await imported({ "deep.py": `x = ${"(".repeat(3000)}1${")".repeat(3000)}` });
  assert.match(texts[0].at(-1), /Fill in/);
});
