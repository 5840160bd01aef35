// Each model's fit and its use on new rows. models.py has the same jobs, on the same numbers.
import * as p from "../../../lib";
import type { Prepare } from "../job";

const { np } = p;

interface Data {
  X: p.Matrix;
  y: number[];
  rows: p.Matrix;
  answers: number[];
}

type Size = [rows: number, cols: number];

/** Three overlapping classes in correlated features, with a quarter as many rows again to predict. */
function classes([n, d]: Size): Data {
  np.random.seed(0);
  const all = n + Math.floor(n / 4);
  const y = np.arange(all).mod(3);
  const mixing = np.random.randn(d, d).div(
    np
      .arange(1, d + 1)
      .reshape(-1, 1)
      .pow(0.5),
  );
  const X = np.random
    .randn(all, d)
    .add(np.random.randn(3, d).at(y).mul(0.7))
    .matmul(mixing.mul(0.5));
  const labels: number[] = y.toArray();
  return { X: X.at(`:${n}`), y: labels.slice(0, n), rows: X.at(`${n}:`), answers: labels.slice(n) };
}

function quantities(size: Size): Data {
  const { X, rows } = classes(size);
  const target = (A: p.Matrix): number[] =>
    A.at(":", 0)
      .sub(np.sin(A.at(":", 1)))
      .add(np.random.randn(A.rows).mul(0.3))
      .toArray();
  return { X, y: target(X), rows, answers: target(rows) };
}

/** As in images of digits, four entries in five are 0. */
function pixels(size: Size): Data {
  const data = classes(size);
  const cutoff = 0.85 * data.X.std();
  const [X, rows] = [data.X, data.rows].map((A) => np.maximum(A.sub(cutoff), 0));
  return { ...data, X, rows };
}

/** Word counts: 40 words in each row, from a long-tailed vocabulary that is shifted for each class. */
function words([n, d]: Size): Data {
  np.random.seed(0);
  const all = n + Math.floor(n / 4);
  const [X, y] = [np.zeros([all, d]), np.arange(all).mod(3)];
  for (let word = 0; word < 40; word++) {
    const rank = np.floor(np.random.rand(all).pow(3).mul(d));
    X.addTo([np.arange(all), rank.add(y.mul(5)).mod(d)], 1);
  }
  const labels: number[] = y.toArray();
  return { X: X.at(`:${n}`), y: labels.slice(0, n), rows: X.at(`${n}:`), answers: labels.slice(n) };
}

interface Predictor {
  fit(X: p.Matrix, y: number[]): { predict(X: p.Matrix): number[] };
}

function predicting(make: () => Predictor, dataOf = classes): Prepare<Size> {
  const score = dataOf === quantities ? p.r2Score : p.accuracy;
  return (size) => {
    const { X, y, rows, answers } = dataOf(size);
    return () => {
      const predicted = make().fit(X, y).predict(rows);
      return () => score(answers, predicted);
    };
  };
}

function learning(work: (data: Data) => () => number): Prepare<Size> {
  return (size) => {
    const data = classes(size);
    return () => work(data);
  };
}

function transforming(make: () => { fitTransform(X: p.Matrix): p.Matrix }): Prepare<Size> {
  return learning(({ X }) => {
    const result = make().fitTransform(X);
    return () => result.pow(2).mean();
  });
}

export const LinearRegression = predicting(() => new p.LinearRegression(), quantities);
export const Ridge = predicting(() => new p.Ridge({ lambda: 0.5 }), quantities);
export const Lasso: Prepare<Size> = (size) =>
  predicting(() => new p.Lasso({ lambda: 0.01 * size[0] }), quantities)(size);
export const LogisticRegression = predicting(() => new p.LogisticRegression());
export const KNeighborsClassifier = predicting(() => new p.KNeighborsClassifier());
export const pixelNeighbors = predicting(() => new p.KNeighborsClassifier(), pixels);
export const wordNeighbors = predicting(() => new p.KNeighborsClassifier(), words);
export const KNeighborsRegressor = predicting(() => new p.KNeighborsRegressor(), quantities);
export const SVC = predicting(() => new p.SVC());
export const LinearDiscriminantAnalysis = predicting(() => new p.LinearDiscriminantAnalysis());
export const QuadraticDiscriminantAnalysis = predicting(
  () => new p.QuadraticDiscriminantAnalysis(),
);
export const GaussianNB = predicting(() => new p.GaussianNB());
export const DecisionTree = predicting(() => new p.DecisionTree());
export const RandomForestRegressor = predicting(
  () => new p.RandomForestRegressor({ trees: 20 }),
  quantities,
);
export const PCA = transforming(() => new p.PCA({ components: 30 }));

export const KMeans = learning(({ X }) => {
  const { inertia } = new p.KMeans({ init: X.at(":8") }).fit(X);
  return () => inertia / X.rows;
});

export const seededKMeans = learning(({ X }) => {
  const { inertia } = new p.KMeans({ clusters: 20, restarts: 3 }).fit(X);
  return () => inertia / X.rows;
});

export const GaussianMixture = learning(({ X }) => {
  const model = new p.GaussianMixture({ components: 3 }).fit(X);
  return () => model.logLikelihood(X);
});

export const gridSearch = learning(({ X, y }) => {
  const make = (options: p.NeighborsOptions): p.Pipeline<p.KNeighborsClassifier> =>
    p.pipeline(new p.StandardScaler(), new p.KNeighborsClassifier(options));
  const { best } = p.gridSearch(make, { neighbors: [1, 5, 25] }, X, y);
  return () => best.mean;
});

export const LinearSVC = predicting(() => new p.LinearSVC());
export const ElasticNet = predicting(() => new p.ElasticNet({ alpha: 0.01 }), quantities);

/** The patience lets every epoch run. */
const EPOCHS = { maxIterations: 20, patience: 20, seed: 0 };
export const MLPClassifier = predicting(() => new p.MLPClassifier(EPOCHS));
export const wideMLP = MLPClassifier;
export const MLPRegressor = predicting(() => new p.MLPRegressor(EPOCHS), quantities);

export const PoissonRegressor = learning(({ X }) => {
  const events = np.floor(np.exp(X.at(":", 0).mul(0.3)).mul(3));
  const model = new p.PoissonRegressor({ alpha: 0.01 }).fit(X, events);
  return () => model.score(X, events);
});

export const NearestNeighbors = learning(({ X, rows }) => {
  const { distances } = new p.NearestNeighbors().fit(X).nearest(rows);
  return () => np.mean(distances);
});
