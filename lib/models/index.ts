export * from "./linear";
export * from "./trees";
export type { Kind } from "./estimator";
export type { Label } from "./input";
export { DummyClassifier, type DummyOptions, DummyRegressor } from "./baselines/dummy";
export { GaussianMixture, type MixtureOptions } from "./clusters/gaussian-mixture";
export { KMeans, type KMeansOptions } from "./clusters/k-means";
export { LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis } from "./gaussian/discriminant";
export { GaussianNB, MultinomialNB } from "./gaussian/naive-bayes";
export {
  KNeighborsClassifier,
  KNeighborsRegressor,
  NearestNeighbors,
} from "./neighbors/k-neighbors";
export type { NeighborsOptions } from "./neighbors/neighborhood";
export { MLPClassifier, MLPRegressor } from "./neural/mlp";
export type { MLPOptions } from "./neural/options";
export { PCA, type PCAOptions } from "./pca/pca";
export { LinearSVC, type LinearSVCOptions } from "./svm/linear-svc";
export { SVC, type SVCOptions } from "./svm/svc";
