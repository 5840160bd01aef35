export {
  gradientDescent,
  type GradientDescentFit,
  type GradientDescentOptions,
  stableRateLimit,
} from "./gradient-descent";
export { loadSparseImage } from "./sets/image";
export { loadPoints, type Points } from "./sets/points";
export { loadSpam, type Spam } from "./sets/spam";
export { loadTitanic, type Titanic } from "./sets/titanic";
export { boostThree, type ThreeHypotheses, type WeakLearner } from "./three-hypotheses";
export { TitanicPreprocessor } from "./titanic-preprocessor";
