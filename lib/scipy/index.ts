export { cdist, type DistanceOptions, pdist, squareform } from "./distances";
export * as ndimage from "./ndimage";
export * as special from "./special";
