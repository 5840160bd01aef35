// The rows of homework on arrays, and of the library's models.
import type { Row } from "../job";
import { SIZES } from "../jobs/arrays";
import { functionRow } from "../measure";

const count = (n: number): string => n.toLocaleString("en");

const HOMEWORK: Record<keyof typeof SIZES, (size: string) => string> = {
  newton: (n) => `Newton's method, ${n} rows`,
  sgd: (n) => `SGD a row at a time, ${n} rows`,
  kMeans: (n) => `k-means by broadcasting, ${n} rows`,
  backpropagation: (d) => `Mini-batch backpropagation, ${d} inputs`,
  distances: (n) => `Distance matrix, ${n} rows`,
  em: (n) => `EM, ${n} rows`,
  softmaxRegression: (n) => `Softmax regression, ${n} rows`,
  smallProducts: (n) => `${n} products of 8 × 8`,
};

export function arrayRows(): Row[] {
  return Object.entries(SIZES).flatMap(([name, sizes]) =>
    sizes.map((input) => {
      const title = HOMEWORK[name as keyof typeof SIZES](count(input));
      return functionRow({ name, title, peers: ["NumPy"], repeats: 3 }, () => ({
        module: "arrays",
        name,
        input,
      }));
    }),
  );
}

const SMALL = [1000, 8];

/** Each model's large input. */
const MODELS = {
  LinearRegression: [100_000, 50],
  Ridge: [100_000, 50],
  Lasso: [100_000, 50],
  LogisticRegression: [50_000, 50],
  KNeighborsClassifier: [20_000, 50],
  KNeighborsRegressor: [100_000, 4],
  SVC: [10_000, 20],
  LinearDiscriminantAnalysis: [100_000, 50],
  QuadraticDiscriminantAnalysis: [100_000, 50],
  GaussianNB: [100_000, 50],
  MultinomialNB: [20_000, 500],
  DecisionTree: [50_000, 20],
  DecisionTreeRegressor: [50_000, 20],
  RandomForestRegressor: [10_000, 20],
  KMeans: [200_000, 3],
  GaussianMixture: [50_000, 10],
  PCA: [10_000, 784],
  StandardScaler: [100_000, 50],
  gridSearch: [5000, 10],
};

export function modelRows(): Row[] {
  return Object.entries(MODELS).flatMap(([name, large]) =>
    [SMALL, large].map((input) => {
      const title = `\`${name}\`, ${input.map(count).join(" × ")}`;
      const repeats = input === SMALL ? 9 : 3;
      return functionRow({ name, title, peers: ["scikit-learn"], repeats }, () => ({
        module: "models",
        name,
        input,
      }));
    }),
  );
}
