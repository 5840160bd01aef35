/* eslint-disable @typescript-eslint/no-explicit-any -- the steps decide what goes in and comes out */
import { inspect } from "node:util";
import type { MatrixLike } from "../array/matrix";
import { firstRepeat } from "../core/lists";
import { withoutRepeatedWarnings } from "../core/warnings";
import { checkFitArguments, Estimator, type Kind } from "../models/estimator";
import { type AnyLabel, fitted, type Label, toList, type Values } from "../models/input";
import { SimpleImputer } from "./imputer";
import {
  type Abilities,
  canCopy,
  copyOf,
  featuresOf,
  type Model,
  type Preprocessor,
  readsOf,
  type Step,
} from "./steps";

const FORWARDED = ["predictProbabilities", "decisionFunction", "score", "transform"] as const;

/** Steps as one model. It has each of the methods declared here only if its last step does. */
export class Pipeline<Last = any> {
  declare predict: (X: any) => Last extends { predict(X: any): ArrayLike<infer L> } ? L[] : any[];
  declare predictProbabilities: Abilities["predictProbabilities"];
  declare decisionFunction: Abilities["decisionFunction"];
  declare score: Abilities["score"];
  declare transform: Preprocessor["transform"];
  declare fitTransform: Abilities["fitTransform"];

  /** The steps as given, which `fit` fits in place. */
  readonly steps: readonly any[];

  constructor(steps: Step[]) {
    checkSteps(steps);
    this.steps = Object.freeze([...steps]);
    const last = this.steps.at(-1);
    for (const method of FORWARDED.filter((name) => typeof last[name] === "function")) {
      this[method] = (X: unknown, ...rest: unknown[]) => last[method](this.prepare(X), ...rest);
    }
    if (last.predict) {
      this.predict = (X) => Array.from(toList("predict", last.predict(this.prepare(X)))) as any;
    }
    if (last.transform) this.fitTransform = (X, y) => this.fitSteps(X, y, true);
  }

  /** The last step, for its weights or its importances. */
  get last(): Last {
    return this.steps.at(-1);
  }

  get kind(): Kind | undefined {
    return this.steps.at(-1).kind;
  }

  get classes(): any[] {
    return this.steps.at(-1).classes;
  }

  /** The names of the columns that the last transformer gives. */
  get features(): string[] {
    return this.featuresFrom();
  }

  /** @internal */
  featuresFrom(inputs?: string[]): string[] {
    const transformers = this.steps.slice(0, this.steps.at(-1).predict ? -1 : undefined);
    return transformers.reduce((names, step) => featuresOf("pipeline", step, names), inputs);
  }

  /** @internal */
  get reads(): Estimator["reads"] {
    return readsOf(this.steps[0]);
  }

  /** @internal */
  get canClone(): boolean {
    return this.steps.every(canCopy);
  }

  /** An unfitted copy of every step. `changes` are to the last one's options. */
  clone(changes?: object): Pipeline<Last> {
    if (!this.canClone) {
      throw new TypeError("pipeline: a step has no `clone`. Make a new pipeline with a function.");
    }
    return new Pipeline([...this.steps.slice(0, -1).map(copyOf), this.steps.at(-1).clone(changes)]);
  }

  fit(X: unknown, y?: Values<Label>): this {
    checkFitArguments("pipeline", arguments.length);
    this.fitSteps(X, y, false);
    return this;
  }

  /** Fits each step on what the one before gives. The last one's rows are made only on request. */
  private fitSteps(X: unknown, y: Values<Label> | undefined, throughLast: boolean): unknown {
    const labels = y && !Array.isArray(y) ? Array.from(toList("pipeline", y)) : y;
    return withoutRepeatedWarnings(() =>
      this.steps.reduce((rows, step, k) => {
        if (k === this.steps.length - 1 && !throughLast) return step.fit(rows, labels);
        if (step.fitTransform && !(step instanceof SimpleImputer))
          return step.fitTransform(rows, labels);
        step.fit(rows, labels);
        return this.pass(rows, k);
      }, X),
    );
  }

  private prepare(X: unknown): unknown {
    return this.steps.slice(0, -1).reduce((rows, _, k) => this.pass(rows, k), X);
  }

  /** The rows as step k hands them to the next. */
  private pass(rows: any, k: number): unknown {
    const step = this.steps[k];
    const next = this.steps[k + 1];
    const staysTable = step instanceof SimpleImputer && next && readsOf(next);
    return staysTable ? step.transformToTable(rows) : step.transform(rows);
  }

  /** @internal */
  get heading(): string {
    return `pipeline(${this.steps.map((step) => step.heading ?? "…").join(", ")})`;
  }

  toString(): string {
    const steps = this.steps.map((step, k) => `${k + 1}. ${inspect(step)}`);
    return ["pipeline", ...steps].join("\n").replaceAll("\n", "\n  ");
  }

  /** @internal */
  [inspect.custom](): string {
    return this.toString();
  }
}

function checkSteps(steps: Step[]): void {
  if (steps.length === 0) throw new TypeError("pipeline: it needs one step or more.");
  steps.forEach((step: any, k) => {
    const isLast = k === steps.length - 1;
    const output = step?.transform ?? (isLast && step?.predict);
    if (typeof step?.fit === "function" && typeof output === "function") return;
    throw new TypeError(
      `pipeline: step ${k + 1} needs fit and ${isLast ? "predict or " : ""}transform, as in pipeline(new StandardScaler(), new Ridge()).`,
    );
  });
  if (firstRepeat(steps, (step) => step) instanceof Estimator) {
    throw new TypeError("pipeline: one object is two of the steps. Make a new one for each.");
  }
}

/** Transformers and then a model as one, so that cross-validation refits them all in each fold. */
export function pipeline<Last extends Step>(...steps: [...Preprocessor[], Last]): Pipeline<Last>;
export function pipeline(...steps: Step[]): Pipeline;
export function pipeline(...steps: Step[]): Pipeline {
  return new Pipeline(steps);
}

export interface FunctionModel<X, L> extends Model<X, L> {
  readonly classes: L[];
  fit(X: X, y: any): FunctionModel<X, L>;
  predict(X: X): L[];
  predictProbabilities(X: X): number[][];
  clone(): FunctionModel<X, L>;
}

/** A fitting function as a model, as in `asModel((X, y) => logisticRegression(X, y))`. */
export function asModel<X = MatrixLike, L = AnyLabel>(
  fit: (X: X, y: ArrayLike<L>) => Pick<Model<X, L>, "predict">,
): FunctionModel<X, L> {
  let result: (ReturnType<typeof fit> & Partial<Abilities<L>>) | undefined;
  return {
    fit(X, y) {
      checkFitArguments("asModel", arguments.length);
      result = fit(X, y);
      return this;
    },
    predict: (X) => Array.from(toList<L>("predict", fitted("asModel", result).predict(X))),
    predictProbabilities(X) {
      const probabilities = fitted("asModel", result).predictProbabilities?.(X);
      if (probabilities) return probabilities;
      throw new TypeError("asModel: what the function returns has no predictProbabilities.");
    },
    get classes() {
      return result?.classes as L[];
    },
    clone(changes: object = {}) {
      if (Object.keys(changes).length === 0) return asModel(fit);
      throw new TypeError("asModel: it has no options. Pass a function: (p) => asModel(…).");
    },
  };
}
