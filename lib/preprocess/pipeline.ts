/* eslint-disable @typescript-eslint/no-explicit-any -- the steps decide what goes in and comes out */
import { inspect } from "node:util";
import { firstRepeat } from "../core/lists";
import { withoutRepeatedWarnings } from "../core/warnings";
import { Estimator, type Kind } from "../models/estimator";
import { type Label, toList, type Values } from "../models/input";
import type { FitOptions } from "../models/row-weights";
import { targetRows, type Targets } from "../models/targets";
import { SimpleImputer } from "./imputer";
import {
  type Abilities,
  canCopy,
  copyOf,
  featuresOf,
  type Preprocessor,
  readsOf,
  type Step,
} from "./steps";

const FORWARDED = ["predictProbabilities", "decisionFunction", "score", "transform"] as const;

/** For each step that cannot be snapshotted, the steps of the pipeline that fitted it last. */
const lastFittedIn = new WeakMap<Step, readonly Step[]>();

/** Steps as one model. It has each of the methods declared here only if its last step does. */
export class Pipeline<Last = any> {
  declare predict: (X: any) => Last extends { predict(X: any): ArrayLike<infer L> } ? L[] : any[];
  declare predictProbabilities: Abilities["predictProbabilities"];
  declare decisionFunction: Abilities["decisionFunction"];
  declare score: Abilities["score"];
  declare transform: Preprocessor["transform"];
  declare fitTransform: Abilities["fitTransform"];

  /** The steps as given, which `fit` fits in place. */
  private readonly given: readonly any[];
  /** The steps as `fit` left them, in case one is shared and is fitted again elsewhere. */
  private snapshots?: readonly any[];

  constructor(steps: Step[]) {
    checkSteps(steps);
    this.given = Object.freeze([...steps]);
    const last = this.given.at(-1);
    for (const method of FORWARDED.filter((name) => typeof last[name] === "function")) {
      this[method] = (X: unknown, ...rest: unknown[]) =>
        this.steps.at(-1)[method](this.prepare(X), ...rest);
    }
    if (last.predict) {
      this.predict = (X) =>
        Array.from(toList("predict", this.steps.at(-1).predict(this.prepare(X)))) as any;
    }
    if (last.transform) this.fitTransform = (X, y) => this.fitSteps(X, y, true);
  }

  /** The steps. One that has since been fitted elsewhere is replaced by a copy with this pipeline's fit. */
  get steps(): readonly any[] {
    const { given, snapshots } = this;
    return snapshots?.map((kept, k) => (given[k].hasFitOf?.(kept) ? given[k] : kept)) ?? given;
  }

  /** @internal A copy that keeps the present fit. */
  snapshot(): Pipeline<Last> {
    const copy = new Pipeline<Last>([...this.given]);
    copy.snapshots = this.snapshots;
    return copy;
  }

  /** @internal */
  hasFitOf(other: Pipeline): boolean {
    return this.snapshots === other.snapshots;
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

  /** Fits the steps in order. `{ sampleWeight }` goes to the last step alone. */
  fit(X: unknown, y?: Values<Label> | Targets, ...options: [options?: FitOptions]): this {
    this.fitSteps(X, y, false, options);
    return this;
  }

  /** Fits each step on what the one before gives. The last one's rows are made only on request. */
  private fitSteps(X: unknown, y: any, throughLast: boolean, options: unknown[] = []): unknown {
    const listed = y && !Array.isArray(y) ? Array.from(targetRows("pipeline", y)) : y;
    const { given } = this;
    const result = withoutRepeatedWarnings(() =>
      given.reduce((rows, step, k) => {
        // The library's steps take y in any form, and a column's name helps them to spot it in X.
        const labels = step.hasFitOf ? y : listed;
        if (k === given.length - 1 && !throughLast) return step.fit(rows, labels, ...options);
        if (step.fitTransform && !(step instanceof SimpleImputer))
          return step.fitTransform(rows, labels);
        step.fit(rows, labels);
        return pass(rows, step, given[k + 1]);
      }, X),
    );
    const snapshots = given.map((step) => (step.hasFitOf ? step.snapshot() : step));
    for (const step of given) if (!step.hasFitOf) lastFittedIn.set(step, snapshots);
    this.snapshots = snapshots;
    return result;
  }

  private prepare(X: unknown): unknown {
    const { steps, snapshots } = this;
    const shared = steps.findIndex((step) => (lastFittedIn.get(step) ?? snapshots) !== snapshots);
    if (snapshots && shared >= 0) {
      throw new Error(
        `pipeline: another pipeline has fitted step ${shared + 1} again. Make a new step for each pipeline.`,
      );
    }
    return steps.slice(0, -1).reduce((rows, step, k) => pass(rows, step, steps[k + 1]), X);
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

/** The rows as a step hands them to the next. */
function pass(rows: any, step: any, next?: Step): unknown {
  const staysTable = step instanceof SimpleImputer && next && readsOf(next);
  return staysTable ? step.transformToTable(rows) : step.transform(rows);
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

/**
 * Joins transformers and a model into one model, so that cross-validation refits them all in each fold.
 * @example
 * const model = pipeline(new StandardScaler(), new LogisticRegression());
 * model.fit([[100], [200], [800], [900]], [0, 0, 1, 1]).predict([[850]]) // [1]
 */
export function pipeline<Last extends Step>(...steps: [...Preprocessor[], Last]): Pipeline<Last>;
export function pipeline(...steps: Step[]): Pipeline;
export function pipeline(...steps: Step[]): Pipeline {
  return new Pipeline(steps);
}
