// Every name, method and option in the docs of version 1, each in a call whose result is kept.
// Run as a script on that version, it prints results.json.
const p = require("psetbook");
const { mat5, npy, zipOf } = require("../support/array-files");
const { fileWith } = require("../support/files");

const pick = (from, names) => Object.fromEntries(names.split(" ").map((key) => [key, from[key]]));
const arrayOf = ({ shape, data }) => [[...shape], Array.from(data)];

const A = () =>
  p.Matrix.from([
    [2, 1, 0],
    [1, 3, -1],
    [0, 4, 5],
    [7, -2, 1],
  ]);

function problem() {
  const random = new p.Random(7);
  const X = random.gaussianMatrix(60, 5);
  const y = p.add(X.times([3, 0, -2, 0, 1]), random.normals(60, 1.5));
  return { X, y, labels: y.map((value) => (value > 0 ? "up" : "down")) };
}

const linear = (fit, more = "weights") => ({
  ...pick(fit, `weights intercept ${more}`),
  predicted: fit.predict([[1, 2, 3, 4, 5]]),
});

function classifier(model) {
  const { X, labels } = problem();
  const rows = new p.Random(8).gaussianMatrix(6, 5);
  model.fit(X, labels);
  return {
    classes: model.classes,
    predicted: model.predict(rows),
    probabilities: model.predictProbabilities(rows),
    importances: model.featureImportances(),
    roots: model.rootSplits(),
  };
}

const TREE = { criterion: "entropy", maxDepth: 4, minSamplesLeaf: 2, maxFeatures: 2, seed: 3 };
const validation = (result) => pick(result, "scores mean std predictions");

const CALLS = {
  Matrix: () => ({
    ...pick(A(), "rows cols shape"),
    entries: [A().get(1, 2), A().row(1), A().column(2), A().toArray()],
    products: [A().times([1, 2, 3]), A().transposeTimes([1, 2, 3, 4])],
    made: [
      p.Matrix.zeros(1, 2),
      p.Matrix.identity(2),
      p.Matrix.from({ shape: [2, 1], data: [1, 2] }),
      A().selectRows([3, 0]),
      A().selectColumns([2]),
      A().transpose(),
      A().map((x, i, j) => x + 10 * i + 100 * j),
      A().times(A().transpose()),
      A().transposeTimes(A()),
      p.standardizeColumns(A()),
      p.normalizeColumns(A()),
      p.polynomialFeatures([2, 3], 2),
    ].map(arrayOf),
    qr: [A().qr().Q, A().qr().R].map((factor) => arrayOf(factor.map(Math.abs))),
    svd: [A().svd().values, ...[A().svd().U, A().svd().V].map((M) => arrayOf(M.map(Math.abs)))],
  }),
  Random: () =>
    [undefined, 1, 189].map((seed) => {
      const random = new p.Random(seed);
      return [
        [random.uniform(), random.uniform(2, 5), random.integer(1000), random.normal(1, 2)],
        random.normals(3, 2),
        random.shuffle(p.range(6)),
        random.sample(p.range(50), 3),
        random.weightedIndices([1, 2, 3], 6),
        arrayOf(random.gaussianMatrix(2, 2)),
        arrayOf(random.orthonormalMatrix(3, 2)),
        random.gaussianMatrix(600, 400).row(599).slice(-2),
        random.orthonormalMatrix(500, 100).row(499).slice(-2),
        random.normals(50_000).slice(-2),
      ];
    }),
  vectors: () => [
    ["sum", "mean", "median", "std", "norm", "maxAbs", "argmax"].map((f) => p[f]([3, -9, 4, 4])),
    ["dot", "add", "subtract"].map((f) => p[f]([1, 2], Float64Array.of(3, 5))),
    [p.scale([1, 2], 3), p.maxBy([1, -3, 3], Math.abs), p.minBy([2, -1, 1], Math.abs)],
    [p.range(9, 0, -4), p.linspace(0, 1, 3), p.geomspace(1, 100, 3), p.backend().name],
    [p.topK([1, -5, 3], 2), p.hardThreshold([1, -5, 3], 3), p.softThreshold(-3, 1)],
  ],
  "linear models"() {
    const { X, y, labels } = problem();
    const solver = { intercept: false, tolerance: 1e-14, maxIterations: 5000 };
    const logistic = p.logisticRegression(X, labels, {
      lambda: 0.5,
      intercept: true,
      maxIterations: 50,
    });
    const lasso = p.lasso(X, y, { lambda: 20, ...solver });
    return [
      linear(p.leastSquares(X, y, { intercept: false })),
      linear(p.ridge(X, y, { lambda: 2, intercept: true })),
      linear(lasso, "lambda converged"),
      [typeof lasso.gap, typeof lasso.iterations, typeof logistic.iterations],
      p.lassoPath(X, y, { lambdas: [5, 50], ...solver }).map((fit) => linear(fit)),
      linear(logistic, "classes loss converged"),
      logistic.predictProbabilities(X.selectRows([0])),
    ];
  },
  gradientDescent() {
    const { X, y } = problem();
    const rate = p.stableRateLimit(X, 1) / 4;
    return [
      { lambda: 1, penalty: "l2", rate, stop: "norm-change", tolerance: 1e-6, maxIterations: 999 },
      { lambda: 30, penalty: "l1", subgradient: false },
    ].map((options) => {
      const fit = p.gradientDescent(X, y, options);
      return [linear(fit, "converged iterations"), Object.keys(fit.history)];
    });
  },
  DecisionTree() {
    const tree = new p.DecisionTree(TREE);
    const result = classifier(tree);
    const nodes = Object.entries(tree.nodes).map(([key, x]) => [key, x.length ? [...x] : x]);
    return [result, tree.depth, tree.leafCount, Object.fromEntries(nodes)];
  },
  ensembles: () =>
    [p.BaggedTrees, p.RandomForest].flatMap((Ensemble) =>
      [new Ensemble(), new Ensemble({ ...TREE, trees: 9, threads: 2 })].map((model) => [
        classifier(model),
        model.outOfBagAccuracy(),
      ]),
    ),
  BoostedRandomForest() {
    const model = new p.BoostedRandomForest({ ...TREE, maxDepth: 1, trees: 6 });
    return [classifier(model), model.rounds(), model.rowDiagnostics()[0], model.stopReason ?? null];
  },
  "categorical trees"() {
    const records = ["ax", "ay", "bx", "by"].map(([u, v]) => ({ u, v }));
    const tree = new p.ID3({ attributes: ["u", "v"] }).fit(records, [0, 0, 0, 1]);
    const counts = [
      [3, 1],
      [0, 4],
    ];
    return [
      [tree.predict(records), tree.root.gains, p.classify(tree.root, records)],
      [p.entropy([1, 3]), p.gini([1, 3]), p.impurityDecrease("entropy", counts)],
      p.boostThree([0.5, 0.3, 0.2], (_, stage) => [1, 2, 3].map((point) => point !== stage)),
    ];
  },
  evaluation() {
    const { X, y, labels } = problem();
    const folds = { folds: 3, seed: 4 };
    const grid = p.gridSearch((o) => new p.DecisionTree(o), { maxDepth: [1, 3] }, X, labels, folds);
    const ridge = () => p.asModel((rows, values) => p.ridge(rows, values, { lambda: 1 }));
    const logistic = () => p.asModel((rows, l) => p.logisticRegression(rows, l, { lambda: 1 }));
    const firstColumns = { fit() {}, transform: (rows) => rows.selectColumns([0, 2]) };
    return [
      p.stratifiedFolds(labels, folds).map(({ train, test }) => [train[0], test]),
      validation(p.crossValidate(() => new p.RandomForest(), X, labels)),
      validation(p.crossValidate(ridge, X, y, { ...folds, score: p.meanSquaredError })),
      p.crossValidate(logistic, X.toArray(), labels).scores,
      p.crossValidate(() => p.pipeline(firstColumns, new p.DecisionTree()), X, labels).scores,
      [grid.best.parameters, validation(grid.best), grid.results.map(({ mean }) => mean)],
      [p.accuracy([1, 0], [1, 1]), pick(p.confusionMatrix([1, 0], [1, 1]), "classes counts")],
    ];
  },
  tables() {
    const file = fileWith("Title\nid;kind;n;size;y\n1;Aa;1;1,5;u\n2;aa;2;-999;v\n3;Aa;1;4,5;u\n");
    const options = {
      ...{ ignore: ["id"], categorical: ["n"], caseSensitive: true, missing: ["-999"] },
      ...{ header: 2, delimiter: ";", decimal: "," },
    };
    const { X, y, features, encode } = p.loadDataset(file, { label: "y", ...options });
    const frame = p.readCsv(file, options);
    return [arrayOf(X), y, features, arrayOf(encode(file)), frame.columns, frame.values[0]];
  },
  "array files"() {
    const array = { name: "a", shape: [1, 2], values: [1, 2] };
    return [
      p.readMat(fileWith(mat5([array]), "a.mat")).a,
      p.readNpy(fileWith(npy([1, 2], [1, 2]), "a.npy")),
      p.readNpz(fileWith(zipOf({ "a.npy": npy([1, 2], [1, 2]) }), "a.npz")).a,
    ].map(arrayOf);
  },
  "named sets"() {
    const [titanic, spam] = [p.loadTitanic(), p.loadSpam()];
    const preprocessor = new p.TitanicPreprocessor();
    preprocessor.fit(titanic.training);
    const forest = () => p.pipeline(new p.TitanicPreprocessor(), new p.RandomForest({ trees: 20 }));
    return [
      [titanic.training.shape, titanic.test.shape, titanic.unlabelled, titanic.source.origin],
      [titanic.labels, titanic.testLabels, spam.labels, spam.testLabels].map((y) => p.sum(y)),
      pick(preprocessor, "features fillValues"),
      p.crossValidate(forest, titanic.training, titanic.labels).scores,
      [spam.training.shape, spam.test.shape, spam.features],
      new p.RandomForest({ trees: 20 }).fit(spam.training, spam.labels).outOfBagAccuracy(),
      [p.sum(p.loadSparseImage().image.data), [1, 2].map((k) => pick(p.loadPoints(k), "x y"))],
    ];
  },
  async displays() {
    const rows = [1, 2].map((n) => ({ n, share: n / 4, kind: "a" }));
    const axes = { x: "n", y: "share", series: "kind", title: "T", xTitle: "X", yTitle: "Y" };
    const chart = { ...axes, width: 200, height: 100 };
    const scatter = { ...chart, log: "x", yRange: [0.1, 1] };
    const { X, labels } = problem();
    const names = { title: "T", classes: ["d", "u"] };
    await p.lineChart(rows, { ...scatter, markers: true, points: rows });
    await p.logLogChart(rows, chart);
    await p.scatterChart(rows, scatter);
    await p.barChart(rows, chart);
    await p.chart({ data: { values: rows }, mark: "point" });
    await p.showTable(rows, { title: "T", decimals: 1, percent: ["share"], maxRows: 1 });
    await p.showConfusionMatrix(p.confusionMatrix(labels, labels), names);
    await p.showTree(new p.DecisionTree().fit(X, labels), {
      ...names,
      features: [..."abcde"],
      maxDepth: 1,
    });
    await p.showImage(A(), { title: "T", range: [-2, 7] });
    await p.showImages([{ image: A(), title: "A" }], { title: "T", range: [-2, 7], columns: 1 });
    p.md`$${1}$`;
    p.check("a claim", true);
    p.checkEqual("a claim", [1], [1]);
    p.checkClose("a claim", A(), A().toArray(), { tolerance: 1e-3 });
    p.handIn("a.txt", [1, 0], { source: p.loadPoints(1).source });
    const doubled = p.progress("Doubling", [1, 2], (x) => 2 * x);
    return [p.formatNumber(Math.PI, 3), p.percent(0.12345, 2), doubled, typeof p.unanswered];
  },
};

async function record() {
  const results = { names: Object.keys(p) };
  const [print, silence] = [console.log, () => {}];
  console.log = silence;
  for (const [name, call] of Object.entries(CALLS)) results[name] = await call();
  print(JSON.stringify(results));
}

if (require.main === module) record();
module.exports = { CALLS };
