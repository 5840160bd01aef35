// What a step must have. The library's own have more, which is used where it is found.
/* eslint-disable @typescript-eslint/no-explicit-any -- a step of the user's own may take anything */
import type { NDArray } from "../array/ndarray";
import { Estimator, type Kind } from "../models/estimator";

/** Anything that learns to predict from rows of type X. */
export interface Model<X = any, L = any> {
  kind?: Kind;
  fit(X: X, y: any): unknown;
  predict(X: X): ArrayLike<L> | NDArray;
}

/** A step that learns from the training rows, and is then applied to any rows. */
export interface Preprocessor<From = any, To = any> {
  fit(X: From, y?: any): unknown;
  transform(X: From): To;
  /** If there is one, the training rows go through this: a target encoder leaves out each row's own label. */
  fitTransform?(X: From, y?: any): To;
}

export type Step = Model | Preprocessor;

/** What a step may have besides. */
export interface Abilities<L = any> {
  kind: Kind;
  classes: L[];
  features: string[];
  clone(changes?: object): any;
  predictProbabilities(X: any): number[][];
  decisionFunction(X: any): any;
  score(X: any, y: any): number;
  fitTransform(X: any, y?: any): any;
}

export function readsOf(step: Step): Estimator["reads"] {
  return (step as Partial<Estimator>).reads;
}

/** Whether a step, or one inside it, may give its training rows other values than `transform` does. */
export function treatsTrainingApart(step: Step): boolean {
  const { steps, fitTransform } = step as Partial<Abilities> & { steps?: readonly Step[] };
  if (!fitTransform) return false;
  const isOurs = step instanceof Estimator || "featuresFrom" in step;
  return !isOurs || (steps?.some(treatsTrainingApart) ?? false);
}

/** A step that holds others can be copied only if they all can. */
export function canCopy(step: Step): boolean {
  const { clone, canClone = true } = step as Partial<Abilities> & { canClone?: boolean };
  return typeof clone === "function" && canClone;
}

/** An unfitted copy, if the step can make one. */
export function copyOf<T extends Step>(step: T): T | undefined {
  return canCopy(step) ? (step as T & Abilities).clone() : undefined;
}

/** The names of a fitted step's columns, given those that it was passed. */
export function featuresOf(caller: string, step: Step, inputs?: string[]): string[] {
  const named = step as { featuresFrom?(inputs?: string[]): string[]; features?: string[] };
  const features = named.featuresFrom?.(inputs) ?? named.features;
  if (features) return features;
  throw new TypeError(`${caller}: a step has no \`features\`, so the columns have no names.`);
}
