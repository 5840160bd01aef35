// The rows of homework on arrays, and of the library's models. `scale` multiplies each first size.
import type { Row } from "../job";
import { functionRow } from "../measure";

const count = (n: number): string => n.toLocaleString("en");

/** Each job's size, and its title with # for that size. */
const HOMEWORK: Record<string, [size: number, title: string]> = {
  newton: [100_000, "Newton's method, # rows"],
  sgd: [30_000, "SGD a row at a time, # rows"],
  kMeans: [50_000, "k-means by broadcasting, # rows"],
  backpropagation: [784, "Mini-batch backpropagation, # inputs"],
  columnUpdates: [500, "An SVM's gradient by column updates, # rows"],
  distances: [8000, "Distance matrix and its sorted rows, # rows"],
  em: [20_000, "EM, # rows"],
  softmaxRegression: [20_000, "Softmax regression, # rows"],
  minimizing: [10_000, "`minimize` without a gradient, # rows"],
  smallProducts: [300_000, "# products of 8 × 8"],
  largeProduct: [1500, "One product of # × #"],
  kernelRidge: [2000, "Kernel ridge regression, # rows"],
  inv: [1500, "`inv`, # × #"],
  eigh: [1200, "`eigh`, # × #"],
  svd: [800, "`svd`, # × #"],
};

export function arrayRows(scale: number): Row[] {
  return Object.entries(HOMEWORK).map(([name, [size, pattern]]) => {
    const input = Math.round(size * scale);
    const title = pattern.replaceAll("#", count(input));
    return functionRow({ name, title, peers: ["NumPy"], repeats: 3 }, () => ({
      module: "arrays",
      name,
      input,
    }));
  });
}

/** Each job's size, and its title if that is not its name. */
const MODELS: Record<string, [rows: number, cols: number, title?: string]> = {
  LinearRegression: [100_000, 50],
  Ridge: [50_000, 300],
  Lasso: [50_000, 200],
  ElasticNet: [100_000, 100],
  PoissonRegressor: [100_000, 50],
  LogisticRegression: [50_000, 50],
  KNeighborsClassifier: [20_000, 50],
  pixelNeighbors: [8000, 784, "`KNeighborsClassifier`, 80% zeros"],
  wordNeighbors: [5000, 3000, "`KNeighborsClassifier`, word counts"],
  KNeighborsRegressor: [100_000, 4],
  NearestNeighbors: [20_000, 50],
  SVC: [10_000, 20],
  LinearSVC: [20_000, 50],
  MLPClassifier: [10_000, 50, "`MLPClassifier`, 20 epochs"],
  wideMLP: [4000, 784, "`MLPClassifier`, 20 epochs"],
  MLPRegressor: [10_000, 20, "`MLPRegressor`, 20 epochs"],
  LinearDiscriminantAnalysis: [100_000, 50],
  QuadraticDiscriminantAnalysis: [100_000, 50],
  GaussianNB: [200_000, 50],
  DecisionTree: [30_000, 20],
  RandomForestRegressor: [10_000, 20],
  KMeans: [200_000, 3, "`KMeans` from given centres"],
  seededKMeans: [10_000, 100, "`KMeans`, 20 clusters, three runs"],
  GaussianMixture: [50_000, 10],
  PCA: [10_000, 784, "`PCA`, 30 components"],
  gridSearch: [5000, 10],
};

export function modelRows(scale: number): Row[] {
  return Object.entries(MODELS).map(([name, [rows, cols, what = `\`${name}\``]]) => {
    const input = [Math.round(rows * scale), cols];
    const title = `${what}, ${input.map(count).join(" × ")}`;
    return functionRow({ name, title, peers: ["scikit-learn"], repeats: 3 }, () => ({
      module: "models",
      name,
      input,
    }));
  });
}
