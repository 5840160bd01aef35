// Training and validation scores against a setting or against the number of rows, as rows for a chart.
import { Random } from "../array/random";
import { linspace, mean } from "../array/vector";
import { checkOptions, listOf, rule } from "../core/options";
import { progress } from "../core/progress";
import { withoutRepeatedWarnings } from "../core/warnings";
import { type AnyLabel, type Label, toList, type Values } from "../models/input";
import { isShuffled } from "./choose-folds";
import { spreadOf } from "./cross-validate";
import { type Choice, searchGrid } from "./grid-search";
import { Judge, type ModelSource, SCORING_RULES, type ScoringOptions, toMaker } from "./judge";
import { shareOrCount } from "./split";

/** The mean scores over the folds, and their standard deviations. */
export interface CurvePoint {
  training: number;
  validation: number;
  trainingStd: number;
  validationStd: number;
}

function toPoint(training: number[], validation: number[]): CurvePoint {
  return {
    training: mean(training),
    validation: mean(validation),
    trainingStd: spreadOf(training),
    validationStd: spreadOf(validation),
  };
}

/** Returns a record for each of the grid's combinations, with its values and its mean scores. */
export function validationCurve<const Grid extends object, L extends Label = AnyLabel>(
  model: ModelSource<Choice<Grid>>,
  grid: Grid,
  X: unknown,
  y: Values<L>,
  options: ScoringOptions<L> = {},
): (Choice<Grid> & CurvePoint)[] {
  checkOptions("validationCurve", options, SCORING_RULES);
  const withTraining = { ...options, trainScores: true };
  return searchGrid("validationCurve", model, grid, X, y, withTraining).results.map(
    ({ parameters, trainScores, scores }) => ({ ...parameters, ...toPoint(trainScores!, scores) }),
  );
}

/** The rows shuffled so that every beginning has each class, in about its proportion. */
function evenlyMixed(rows: number[], strata: Int32Array, random: Random): number[] {
  const classes = [...Map.groupBy(random.shuffle(rows), (row) => strata[row]).values()];
  return classes
    .flatMap((own) => own.map((row, k) => ({ row, turn: k / own.length })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ row }) => row);
}

export interface LearningCurveOptions<L> extends ScoringOptions<L> {
  /** Numbers of rows, or fractions of a fold's training rows. Default: five, from 0.1 to 1. */
  sizes?: Values<number>;
}

/** Returns a record for each training `size`, with its mean training and validation scores. */
export function learningCurve<L extends Label = AnyLabel>(
  model: ModelSource,
  X: unknown,
  y: Values<L>,
  options: LearningCurveOptions<L> = {},
): ({ size: number } & CurvePoint)[] {
  const caller = "learningCurve";
  const sizes = Array.from(toList(caller, options?.sizes ?? linspace(0.1, 1, 5), "sizes"));
  checkOptions(caller, { ...options, sizes }, { ...SCORING_RULES, sizes: listOf(shareOrCount) });
  const makeModel = toMaker(caller, model);
  return withoutRepeatedWarnings(() => {
    const judge = new Judge(caller, makeModel(), X, y, options);
    const random = new Random(options.seed);
    const orders = judge.folds.map(({ train }) =>
      isShuffled(options) ? evenlyMixed(train, judge.strata, random) : train,
    );
    const most = orders[0].length;
    const counts = sizes.every((size) => size <= 1)
      ? sizes.map((share) => Math.max(1, Math.floor(share * most)))
      : sizes;
    const fits = rule(
      `a whole number up to ${most}, a fold's training rows`,
      (size) => Number.isInteger(size) && (size as number) <= most,
    );
    checkOptions(caller, { sizes: counts }, { sizes: listOf(fits) });
    return progress("Learning curve", new Set(counts), (size) => {
      const [training, validation]: number[][] = [[], []];
      judge.folds.forEach(({ test }, fold) => {
        const rows = orders[fold].slice(0, size).sort((a, b) => a - b);
        const fitted = judge.fit(makeModel(), rows);
        training.push(judge.score(fitted, rows));
        validation.push(judge.score(fitted, test));
      });
      return { size, ...toPoint(training, validation) };
    });
  });
}
