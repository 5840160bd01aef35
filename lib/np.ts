// The names in `np`. They are put together here because lib/array may not import the file readers.
export {
  arange,
  array,
  asarray,
  copy,
  empty,
  eye,
  full,
  fullLike,
  geomspace,
  identity,
  linspace,
  logspace,
  meshgrid,
  ones,
  onesLike,
  zeros,
  zerosLike,
} from "./array/np/create";
export * from "./array/np/math";
export {
  all,
  any,
  argmax,
  argmin,
  average,
  corrcoef,
  countNonzero,
  cov,
  cumprod,
  cumsum,
  diff,
  logsumexp,
  max,
  mean,
  median,
  min,
  nanmax,
  nanmean,
  nanmedian,
  nanmin,
  nanstd,
  nansum,
  nanvar,
  percentile,
  prod,
  ptp,
  quantile,
  softmax,
  std,
  sum,
  variance as var,
} from "./array/np/statistics";
export {
  atleast1d,
  atleast2d,
  broadcastTo,
  expandDims,
  flip,
  ix_,
  moveaxis,
  newaxis,
  pad,
  ravel,
  repeat,
  reshape,
  roll,
  squeeze,
  swapaxes,
  takeAlongAxis,
  tile,
  transpose,
} from "./array/np/shaping";
export {
  append,
  arraySplit,
  columnStack,
  concatenate,
  dstack,
  fromBlocks as block,
  hsplit,
  hstack,
  insert,
  split,
  stack,
  vstack,
  without as delete,
} from "./array/np/joining";
export {
  argpartition,
  argsort,
  argwhere,
  bincount,
  digitize,
  flatnonzero,
  histogram,
  intersect1d,
  isin,
  nonzero,
  searchsorted,
  setdiff1d,
  sort,
  union1d,
  unique,
  unravelIndex,
} from "./array/np/search";
export * from "./array/np/matrices";
export * from "./array/np/curves";
export * from "./array/np/einsum";
export * from "./array/np/grids";
export * from "./array/np/sequences";
export { random } from "./array/np/random";
export * as linalg from "./array/np/linalg";
export { genfromtxt } from "./data/text/genfromtxt";
export { loadtxt } from "./data/text/loadtxt";
export { savetxt } from "./data/text/savetxt";
export { load } from "./data/arrays/npy";
export { save, savez, savezCompressed } from "./data/arrays/save";
