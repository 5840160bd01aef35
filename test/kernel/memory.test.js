const assert = require("node:assert/strict");
const { test } = require("node:test");
const { notebook, psetbook, succeeds } = require("../support/command");
const { folderWith, readJson } = require("../support/files");

test("re-running the cells of the full LASSO problem leaves memory flat", async () => {
  const round = [
    "const X = normalizeColumns(new Random().gaussianMatrix(6500, truth.length));",
    "const fit = lasso(X, X.times(truth), { lambda: 0.01 });\nprocess.resourceUsage().maxRSS * 1024",
  ];
  const setUp =
    'import { lasso, loadSparseImage, normalizeColumns, Random } from "psetbook";\nconst truth = loadSparseImage().image.data;';
  const folder = folderWith({ "m.ipynb": notebook(setUp, ...Array(5).fill(round).flat()) });
  await succeeds(psetbook(folder, "run", "m.ipynb", "--save"));
  const peaks = readJson(folder, "m.ipynb")
    .cells.slice(1)
    .flatMap(({ outputs }) => outputs.map(({ text }) => Number(text)));
  assert.equal(peaks.length, 5);
  // From the second round on, the old X lives until the new one replaces it.
  assert.ok(peaks[4] - peaks[1] < 300e6 && peaks[4] < 3e9, `peaks: ${peaks}`);
});
