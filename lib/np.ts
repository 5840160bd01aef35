// The names in `np`. They are put together here because lib/array may not import the file readers.
export {
  arange,
  array,
  asarray,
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
export * as linalg from "./array/np/linalg";
