// The tour's checks must reject plausible wrong answers, and accept right ones that differ from ours.
const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const library = require("psetbook");
const ts = require("typescript");
const { readJson, ROOT } = require("../support/files");

const TOUR = path.join(ROOT, "notebooks/tour");
const DRAWINGS =
  `arrowChart contourChart decisionRegions heatmap lineChart md overlay panels showImage
  showImages showTable`.split(/\s+/);

/** Each answer is the solution with one piece of text replaced by another. */
const ANSWERS = {
  "1-newton (a)": {
    wrong: [
      ["p.sub(p.pow(2))", "p"],
      [".sub(y));", ".sub(y)).div(200);"],
      ["np.expit(X.matmul(w)).sub(y)", "y.sub(np.expit(X.matmul(w)))"],
      ["X.mul(p.sub(p.pow(2)).reshape(-1, 1))", "X.div(4)"],
    ],
    right: [
      ["X.mul(p.sub(p.pow(2)).reshape(-1, 1))", "np.diag(p.mul(np.subtract(1, p))).matmul(X)"],
      ["np.expit(X.matmul(w)).sub(y)", "np.divide(1, np.exp(X.dot(w).neg()).add(1)).sub(y)"],
    ],
  },
  "1-newton (b)": {
    wrong: [
      ["path[k].sub(np", "path[0].sub(np"],
      ["hessian(path[k])", "hessian(path[0])"],
      ["gradient(path[k]))", "gradient(path[k])).mul(0.9)"],
      ["np.linalg.solve(hessian(path[k]), gradient(path[k]))", "gradient(path[k]).mul(0.001)"],
    ],
    right: [
      ["np.linalg.solve(hessian(path[k]), ", "np.linalg.inv(hessian(path[k])).matmul("],
      ["np.linalg.solve(hessian(path[k]), ", "np.linalg.pinv(hessian(path[k])).dot("],
    ],
  },
  "2-gaussians (a)": {
    wrong: [
      ["points.sub(mean)", "points"],
      ["points.sub(mean)", "points.add(mean)"],
      ["np.linalg.inv(covariance)", "covariance"],
      [
        "np.linalg.det(covariance.mul(2 * Math.PI))",
        "np.linalg.det(covariance) * 4 * Math.PI ** 2",
      ],
    ],
    right: [
      ["centred.matmul(np.linalg.inv(covariance))", "np.linalg.solve(covariance, centred.T).T"],
      [
        "Math.log(np.linalg.det(covariance.mul(2 * Math.PI)))",
        "np.log(np.linalg.eigvalsh(covariance).mul(2 * Math.PI)).sum()",
      ],
    ],
  },
  "2-gaussians (b)": {
    wrong: [
      ["shared ? pooled", "!shared ? pooled"],
      ["own[0].add(own[1]).div(2)", "np.eye(2)"],
      ["np.cov(rows.T, { ddof: 0 })", "np.diag(rows.var(0))"],
      ["classes[k].mean(0)", "means.at(k)"],
      ["argmax(0)", "argmin(0)"],
    ],
    right: [
      ["{ ddof: 0 }", "{ ddof: 1 }"],
      ["np.stack([score(0), score(1)]).argmax(0)", "score(1).gt(score(0)).astype('int')"],
    ],
  },
  "3-k-means (a)": {
    wrong: [
      ["centres : kMeans(means)", "centres : means"],
      ["members.mean(0)", "np.median(members, 0)"],
      [".pow(2).sum(2)", ".map(Math.abs).sum(2)"],
    ],
    right: [
      [".pow(2).sum(2)", ".pow(2).sum(2).pow(0.5)"],
      ["np.arrayEqual(means, centres)", "np.allclose(means, centres)"],
    ],
  },
  "4-pca (a)": {
    wrong: [
      ['vectors.T.at("::-1")', 'vectors.at("::-1")'],
      ['values.at("::-1")', "values"],
      ["np.cov(rows.T, { ddof: 0 })", "rows.T.matmul(rows).div(rows.length)"],
      ["np.cov(rows.T, { ddof: 0 })", "np.cov(rows.T).mul(rows.length)"],
      ["np.cov(rows.T, { ddof: 0 })", "np.corrcoef(rows.T)"],
    ],
    right: [
      ["{ ddof: 0 }", "{ ddof: 1 }"],
      ['vectors.T.at("::-1")', 'vectors.T.at("::-1").neg()'],
    ],
  },
  "4-pca (b)": {
    wrong: [
      [".add(X.mean(0))", ""],
      ["X.sub(X.mean(0)).matmul(V.T).matmul(V).add(X.mean(0))", "X.matmul(V.T).matmul(V)"],
      ["`:${k}`", "`:${k + 1}`"],
    ],
    right: [
      [".matmul(V.T).matmul(V)", ".matmul(V.T.matmul(V))"],
      ["{ ddof: 0 }", "{ ddof: 1 }"],
    ],
  },
  "5-svm (a)": {
    wrong: [
      [".add(svm.intercept)", ""],
      ["distances.mul(-gamma)", "distances.mul(-0.5)"],
      ["distances.mul(-gamma)", "np.sqrt(distances).mul(-gamma)"],
      ["svm.dualWeights).add", "np.abs(svm.dualWeights)).add"],
    ],
    right: [["np.exp(distances.mul(-gamma))", "np.exp(distances.neg()).pow(gamma)"]],
  },
  "5-svm (b)": {
    wrong: [
      ["new StandardScaler(), ", ""],
      ["new SVC(options)", "new SVC()"],
      ["new SVC(options)", "new SVC({ gamma: options.gamma })"],
      ["new SVC(options)", "new SVC({ C: options.C })"],
    ],
    right: [["new SVC(options)", "new SVC({ ...options, kernel: 'rbf' })"]],
  },
  "6-backpropagation (a)": {
    wrong: [
      ["H.pow(2)", "H"],
      [".div(X.length)", ""],
      ["Delta.sum(0)", "Delta.mean(0)"],
    ],
    right: [["np.outer(delta, v)", "delta.reshape(-1, 1).mul(v)"]],
  },
  "6-backpropagation (b)": {
    wrong: [
      ["network.v.sub", "network.v.add"],
      ["network.b.sub(slopes.b.mul(rate))", "network.b"],
      ["slopes.W.mul(rate)", "slopes.W.mul(0.5)"],
    ],
    right: [
      [
        "network.b.sub(slopes.b.mul(rate))",
        "(network.b.subFrom('...', slopes.b.mul(rate)), network.b)",
      ],
    ],
  },
};

/** The notebook's code up to the end of a part, without the cells that only write the discussion. */
function codeUpTo(name, part) {
  const cells = readJson(TOUR, `${name}.ipynb`).cells.map((cell) => ({
    ...cell,
    text: cell.source.join(""),
  }));
  const start = cells.findIndex(({ text }) => text.startsWith(`## ${part}`));
  const end = cells.findIndex(({ text }, i) => i > start && text.startsWith("## "));
  return cells
    .slice(0, end < 0 ? undefined : end)
    .filter((cell) => cell.cell_type === "code" && !cell.metadata.tags?.includes("remove-input"))
    .map(({ text }) => text)
    .join("\n");
}

function run(code) {
  const quiet = {
    ...library,
    ...Object.fromEntries(DRAWINGS.map((name) => [name, () => {}])),
    liveChart: () => ({ add() {} }),
    readImage: (file) => library.readImage(path.join(TOUR, file)),
  };
  const script = ts.transpile(code, {
    module: "commonjs",
    target: "es2022",
    esModuleInterop: true,
  });
  new Function("require", "exports", script)(
    (name) => (name === "psetbook" ? quiet : require(name)),
    {},
  );
}

for (const [title, { wrong, right }] of Object.entries(ANSWERS)) {
  test(`${title}: the checks tell right answers from wrong ones`, (t) => {
    t.mock.method(console, "log", () => {});
    const code = codeUpTo(...title.split(" "));
    function answered([ours, theirs]) {
      assert.equal(code.split(ours).length, 2, `"${ours}" must occur once`);
      return code.replace(ours, () => theirs);
    }
    for (const change of right) run(answered(change));
    for (const change of wrong) {
      const changed = answered(change);
      assert.throws(() => run(changed), /✗ Not true/, change.join(" → "));
    }
  });
}
