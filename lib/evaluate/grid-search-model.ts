/* eslint-disable @typescript-eslint/no-explicit-any -- the model decides what goes in and comes out */
import { inspect } from "node:util";
import { checkOptions } from "../core/options";
import { checkFitArguments, type Kind } from "../models/estimator";
import { type AnyLabel, fitted, type Values } from "../models/input";
import { CROSS_VALIDATION_RULES, type CrossValidationOptions } from "./cross-validate";
import { type Choice, type GridResult, gridSearch } from "./grid-search";
import { Judge, type ModelSource, toMaker } from "./judge";

type Result<Grid> = GridResult<Choice<Grid>, AnyLabel>;

/**
 * A grid search as a model. `fit` runs `gridSearch`, and then fits the best combination on all the
 * rows. Cross-validating it gives nested cross-validation.
 * @example
 * const { X, y } = makeMoons({ noise: 0.1, seed: 0 });
 * new GridSearchCV(new DecisionTree(), { maxDepth: [1, 8] }).fit(X, y).bestParameters.maxDepth // 8
 */
export class GridSearchCV<const Grid extends object = any> {
  private learned?: { best: Result<Grid>; results: Result<Grid>[]; model: any };

  constructor(
    private readonly model: ModelSource<Choice<Grid>>,
    private readonly grid: Grid,
    readonly options: CrossValidationOptions<AnyLabel> = {},
  ) {
    checkOptions("GridSearchCV", options, CROSS_VALIDATION_RULES);
  }

  private get state(): NonNullable<GridSearchCV<Grid>["learned"]> {
    return fitted("GridSearchCV", this.learned);
  }

  get kind(): Kind | undefined {
    return (this.model as { kind?: Kind }).kind ?? this.learned?.model.kind;
  }

  /** An unfitted copy. */
  clone(changes: CrossValidationOptions<AnyLabel> = {}): GridSearchCV<Grid> {
    return new GridSearchCV(this.model, this.grid, { ...this.options, ...changes });
  }

  fit(X: unknown, y: Values<AnyLabel>): this {
    checkFitArguments("GridSearchCV", arguments.length);
    const { best, results } = gridSearch(this.model, this.grid, X, y, this.options);
    const model = toMaker("GridSearchCV", this.model)(best.parameters);
    model.fit(X, y);
    this.learned = { best, results, model };
    return this;
  }

  get bestParameters(): Choice<Grid> {
    return this.state.best.parameters;
  }

  /** The best combination's mean score over the folds. */
  get bestScore(): number {
    return this.state.best.mean;
  }

  /** The model with the best combination, fitted on all the rows. */
  get bestModel(): any {
    return this.state.model;
  }

  /** Each combination's `parameters`, its `scores`, and their `mean` and `std`. */
  get results(): Result<Grid>[] {
    return this.state.results;
  }

  get classes(): any[] {
    return this.bestModel.classes;
  }

  predict(X: unknown): any[] {
    return this.bestModel.predict(X);
  }

  /** These two exist only if the best model has them. */
  get predictProbabilities(): (X: unknown) => number[][] {
    return this.bestModel.predictProbabilities?.bind(this.bestModel);
  }

  get decisionFunction(): (X: unknown) => any[] {
    return this.bestModel.decisionFunction?.bind(this.bestModel);
  }

  /** Returns the best model's score on these rows, by the metric that the search used. */
  score(X: unknown, y: Values<AnyLabel>): number {
    const { bestModel, options } = this;
    if (!options.score && bestModel.score) return bestModel.score(X, y);
    const judge = new Judge("GridSearchCV.score", bestModel, X, y, { score: options.score });
    return judge.score(bestModel, [...judge.strata.keys()]);
  }

  toString(): string {
    if (!this.learned) return "GridSearchCV, not fitted";
    const { parameters, mean } = this.learned.best;
    return `GridSearchCV, fitted\n  best parameters: ${inspect(parameters)}\n  best score: ${mean.toPrecision(4)}`;
  }

  /** @internal */
  [inspect.custom](): string {
    return this.toString();
  }
}
