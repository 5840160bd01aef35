export { gradientError, numericalGradient } from "./gradient";
export { minimize, type MinimizeOptions, type Minimum } from "./minimize";
export { quadraticProgram, type QuadraticProgram, type QuadraticSolution } from "./quadratic";
