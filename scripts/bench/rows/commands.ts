// The rows that time a whole command on a notebook, against nbconvert on its Python twin.
import fs from "node:fs";
import path from "node:path";
import { range } from "../../../lib";
import { ROOT } from "../../setup/sources";
import type { Row } from "../job";
import { OURS, peerProgram, runAs } from "../measure";

/** A cell in TypeScript, and the same in Python. */
type Twins = [typescript: string, python: string];

const REPEATS = 1;

const FIT: Twins[] = [
  [
    'import { LogisticRegression, np } from "psetbook";',
    "import numpy as np\nfrom sklearn.linear_model import LogisticRegression",
  ],
  [
    "const X = np.random.randn(200, 4);\nnew LogisticRegression().fit(X, X.sum(1).gt(0)).weights",
    "X = np.random.randn(200, 4)\nLogisticRegression().fit(X, X.sum(1) > 0).coef_",
  ],
];

const shortCells = (count: number): Twins[] => [
  ['import { np } from "psetbook";\nconst a0 = np.ones(5);', "import numpy as np\na0 = np.ones(5)"],
  ...range(1, count).map((k): Twins => [
    `const a${k} = a${k - 1}.add(${k});\nconsole.log(a${k}.sum());`,
    `a${k} = a${k - 1} + ${k}\nprint(a${k}.sum())`,
  ]),
];

const CHARTS: Twins[] = [
  [
    'import { histogram, lineChart, np, scatterChart } from "psetbook";\nconst x = np.linspace(0, 5, 200);',
    "import numpy as np\nimport matplotlib.pyplot as plt\nx = np.linspace(0, 5, 200)",
  ],
  ...range(1, 11).flatMap((k): Twins[] => [
    [
      `lineChart(x, np.sin(x.mul(${k})), { title: "Line" });`,
      `plt.plot(x, np.sin(x * ${k})); plt.title("Line");`,
    ],
    [
      'scatterChart(x, np.random.randn(200), { title: "Dots" });',
      'plt.scatter(x, np.random.randn(200)); plt.title("Dots");',
    ],
    [
      'histogram(np.random.randn(1000), { title: "Counts" });',
      'plt.hist(np.random.randn(1000)); plt.title("Counts");',
    ],
  ]),
];

const TOP_LEVEL_LOOP: Twins[] = [
  [
    'import { np } from "psetbook";\nconst X = np.random.randn(20000, 10);\nconst y = X.sum(1);\nlet w = np.zeros(10);',
    "import numpy as np\nX = np.random.randn(20000, 10)\ny = X.sum(1)\nw = np.zeros(10)",
  ],
  [
    "for (let t = 0; t < 1000000; t++) {\n  const x = X.at(t % 20000);\n  w = w.sub(x.mul(0.01 * (x.dot(w) - y.get(t % 20000))));\n}",
    "for t in range(1000000):\n    x = X[t % 20000]\n    w = w - x * (0.01 * (x @ w - y[t % 20000]))",
  ],
];

function notebookText(sources: string[], name: string): string {
  const cell = (source: string, k: number): object => ({
    id: `c${k}`,
    cell_type: "code",
    metadata: {},
    source,
    outputs: [],
    execution_count: null,
  });
  const metadata = { kernelspec: { name, display_name: name } };
  return JSON.stringify({ cells: sources.map(cell), metadata, nbformat: 4, nbformat_minor: 5 });
}

export function commandRows(scratch: string): Row[] {
  function row(name: string, command: "run" | "build", what: string, cells: Twins[]): Row {
    // Python's way to a PDF needs LaTeX as well, so the peer of a build stops at HTML.
    const format = command === "build" ? "html" : "notebook";
    async function measure(tool: string): ReturnType<Row["measure"]> {
      const cwd = fs.mkdtempSync(path.join(scratch, "notebook-"));
      const text =
        tool === OURS
          ? notebookText(
              cells.map(([ours]) => ours),
              "tslab",
            )
          : notebookText(
              cells.map(([, theirs]) => theirs),
              "python3",
            );
      fs.mkdirSync(path.join(cwd, "hw"));
      fs.writeFileSync(path.join(cwd, "hw/1.ipynb"), text);
      const call =
        tool === OURS
          ? [process.execPath, path.join(ROOT, "scripts/psetbook.js"), command, "hw"]
          : [
              peerProgram("jupyter-nbconvert"),
              "--log-level=ERROR",
              "--execute",
              "--to",
              format,
              "--output-dir",
              "out",
              "hw/1.ipynb",
            ];
      const seconds: number[] = [];
      while (seconds.length <= REPEATS) {
        const start = performance.now();
        await runAs(tool, call, { cwd });
        seconds.push((performance.now() - start) / 1000);
      }
      return { seconds };
    }
    return { name, title: `\`${command}\`, ${what}`, peers: ["ipykernel"], measure };
  }
  return [
    row("fit", "run", "an import and one small fit", FIT),
    row("cells", "run", "150 short cells", shortCells(150)),
    row("charts", "run", "30 charts", CHARTS),
    row("loop", "run", "a million steps of SGD at a cell's top level", TOP_LEVEL_LOOP),
    row("build", "build", "30 charts to PDF (the peer to HTML)", CHARTS),
  ];
}
