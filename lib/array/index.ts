export { normalizeColumns, standardizeColumns } from "./columns";
export { Matrix, type MatrixLike } from "./matrix";
export { type Index, NDArray } from "./ndarray";
export type { ArrayInput } from "./convert";
export { Random } from "./random";
export { backend } from "./tensorflow";
export {
  add,
  argmax,
  dot,
  geomspace,
  linspace,
  maxAbs,
  maxBy,
  mean,
  median,
  minBy,
  norm,
  range,
  scale,
  std,
  subtract,
  sum,
  type Vector,
  type VectorLike,
} from "./vector";
