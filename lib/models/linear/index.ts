export { lasso, type LassoFit, type LassoOptions, lassoPath } from "./lasso";
export { leastSquares, ridge } from "./least-squares";
export type { LinearFit } from "./linear-fit";
export { type LogisticFit, logisticRegression } from "./logistic";
export { Lasso, LinearRegression, LogisticRegression, Ridge } from "./models";
export { polynomialFeatures } from "./polynomial";
export { hardThreshold, softThreshold, topK } from "./thresholding";
