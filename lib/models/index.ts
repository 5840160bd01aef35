export * from "./linear";
export * from "./trees";
export type { Kind } from "./estimator";
export type { Label } from "./input";
