// @algorithm
import { mean, std } from "../array/vector";
import { boolean, checkOptions } from "../core/options";
import { withoutRepeatedWarnings } from "../core/warnings";
import type { AnyLabel, Label, Values } from "../models/input";
import type { Model } from "../preprocess/steps";
import { Judge, type ModelSource, SCORING_RULES, type ScoringOptions, toMaker } from "./judge";

export interface CrossValidationOptions<L> extends ScoringOptions<L> {
  /** Whether to score each model on its own training rows too. */
  trainScores?: boolean;
}

export const CROSS_VALIDATION_RULES = { ...SCORING_RULES, trainScores: boolean };

export interface CrossValidation<L> {
  /** The score on each held-out fold. */
  scores: number[];
  mean: number;
  std: number;
  /** For each row that a fold tests, the prediction of the last model that was tested on it. */
  predictions: L[];
  /** If asked for: the score on each fold's training rows, and their mean. */
  trainScores?: number[];
  trainMean?: number;
}

/** The sample standard deviation of the folds' scores. A single fold gives NaN. */
export function spreadOf(scores: number[]): number {
  return scores.length > 1 ? std(scores) : NaN;
}

/** `first` serves for the first fold, so that one model is made for each. */
export function runFolds<L extends Label>(
  judge: Judge<L>,
  first: Model,
  makeModel: () => Model,
  withTraining = false,
): CrossValidation<L> {
  const predictions = new Array<L>(judge.strata.length);
  const trainScores: number[] = [];
  const scores = judge.folds.map(({ train, test }, fold) => {
    const model = judge.fit(fold === 0 ? first : makeModel(), train);
    const predicted = judge.predict(model, test);
    test.forEach((row, k) => (predictions[row] = predicted[k]));
    if (withTraining) trainScores.push(judge.score(model, train));
    return judge.score(model, test, predicted);
  });
  const result = { scores, mean: mean(scores), std: spreadOf(scores), predictions };
  return withTraining ? { ...result, trainScores, trainMean: mean(trainScores) } : result;
}

/**
 * Fits a new model on all folds but one and scores it on that one, for each fold in turn.
 * @param model a model, which stays unfitted, or a function that makes one
 * @param X shape (n, d)
 * @param y shape (n)
 * @example crossValidate(new DecisionTree(), [[1], [2], [8], [9]], [0, 0, 1, 1], { folds: 2 }).mean // 1
 */
export function crossValidate<L extends Label = AnyLabel>(
  model: ModelSource,
  X: unknown,
  y: Values<L>,
  options: CrossValidationOptions<L> = {},
): CrossValidation<L> {
  checkOptions("crossValidate", options, CROSS_VALIDATION_RULES);
  const makeModel = toMaker("crossValidate", model);
  return withoutRepeatedWarnings(() => {
    const first = makeModel();
    const judge = new Judge("crossValidate", first, X, y, options);
    return runFolds(judge, first, makeModel, options.trainScores);
  });
}
