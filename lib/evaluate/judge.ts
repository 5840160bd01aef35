// What cross-validation, the search and the curves share: checked data, folds, and one fit's scores.
/* eslint-disable @typescript-eslint/no-explicit-any -- the model decides what X and y are */
import type { MatrixLike } from "../array/matrix";
import { lazy } from "../core/lazy";
import { callable } from "../core/options";
import type { Kind } from "../models/estimator";
import {
  encodeClasses,
  encodeLabels,
  type Label,
  toList,
  trainingMatrix,
  type Values,
} from "../models/input";
import { hasNames } from "../table/convert";
import { featureTable, finiteMatrix } from "../table/features";
import { targetColumns, targetRows } from "../models/targets";
import { Pipeline } from "../preprocess/pipeline";
import { type Abilities, canCopy, type Model, readsOf } from "../preprocess/steps";
import { chooseFolds, FOLD_CHOICE_RULES, type FoldChoice } from "./choose-folds";
import type { Fold } from "./folds";
import type { Metric } from "./metric";
import { accuracy } from "./metrics";
import { r2Score } from "./regression-metrics";
import { countRows, pickRows } from "./rows";

export interface ScoringOptions<L> extends FoldChoice {
  /** Default: `accuracy` for a classifier, and `r2Score` for a regressor. */
  score?: Metric<L>;
}

export const SCORING_RULES = { ...FOLD_CHOICE_RULES, score: callable };

/** A model to copy, or a function that makes a new one. */
export type ModelSource<P = void> = ((parameters: P) => Model) | Model;

export function toMaker<P>(caller: string, source: ModelSource<P>): (parameters: P) => Model {
  const example = "as in () => new RandomForest()";
  if (typeof source !== "function") {
    if (source && canCopy(source))
      return toMaker(caller, (changes: P) => (source as any).clone(changes));
    throw new TypeError(`${caller}: pass a function that makes the model, ${example}.`);
  }
  return (parameters) => {
    const model = source(parameters);
    if (typeof model?.fit === "function" && typeof model.predict === "function") return model;
    throw new TypeError(`${caller}: it needs a model with fit and predict, ${example}.`);
  };
}

/** X in the form that the model reads, made once. Checked whole, a message gives X's own row. */
function prepared(caller: string, model: Model, X: unknown): unknown {
  const reads = readsOf(model);
  if (reads === "numbers" && !hasNames(X)) return trainingMatrix(caller, X as MatrixLike);
  if (reads) {
    const table = featureTable(caller, X);
    if (reads === "numbers") finiteMatrix(caller, table);
    return table;
  }
  const isNumeric = Array.isArray(X) && X[0]?.every?.((x: unknown) => typeof x === "number");
  if (isNumeric && !(model instanceof Pipeline)) trainingMatrix(caller, X);
  return X;
}

/** A model that does not say its kind is taken for what its metric judges, or else by y. */
function kindOf(model: Model, y: ArrayLike<Label>, score?: Metric): Kind {
  const stated = model.kind ?? score?.judges;
  if (stated) return stated;
  const isLabels =
    !score || typeof y[0] !== "number" || (score.needs ?? "predictions") !== "predictions";
  return isLabels || new Set(Array.from(y)).size === 2 ? "classifier" : "regressor";
}

export class Judge<L extends Label> {
  private readonly makeFolds: () => Fold[];
  readonly metric: Metric<L>;
  /** Each row's class, or 0 throughout where there are none. */
  readonly strata: Int32Array;
  private readonly classes?: L[];
  private readonly y: ArrayLike<L>;
  private readonly forms = new Map<unknown, unknown>();

  /** `model` is any of those to be judged. It is not fitted. */
  constructor(
    private readonly caller: string,
    model: Model,
    private readonly X: unknown,
    y: Values<L>,
    { score, ...choice }: ScoringOptions<L>,
  ) {
    const count = countRows(caller, this.rowsFor(model));
    this.y = targetRows(caller, y);
    const kind = kindOf(model, this.y, score);
    if (kind === "regressor" && score?.judges === "classifier") {
      throw new TypeError(
        `${caller}: ${score.name} is for classifiers. For regression, use r2Score or meanSquaredError.`,
      );
    }
    if (kind === "clusterer" && (!score || score.judges)) {
      throw new TypeError(
        `${caller}: clusters have arbitrary numbers, so pass a \`score\` of your own.`,
      );
    }
    this.metric = score ?? (kind === "regressor" ? (r2Score as Metric) : accuracy);
    this.strata = new Int32Array(count);
    if (kind === "regressor") targetColumns(caller, y as Values<number>, count);
    else if (kind !== "classifier") encodeLabels(caller, y, count);
    else ({ classes: this.classes, codes: this.strata } = encodeClasses(caller, y, count));
    this.makeFolds = lazy(() => chooseFolds(caller, X, this.y, this.strata, choice));
  }

  get folds(): Fold[] {
    return this.makeFolds();
  }

  private rowsFor(model: Model): unknown {
    const form = readsOf(model);
    if (!this.forms.has(form)) {
      this.forms.set(form, prepared(this.caller, model, this.X));
    }
    return this.forms.get(form);
  }

  labels(rows: number[]): L[] {
    return rows.map((row) => this.y[row]);
  }

  fit(model: Model, rows: number[]): Model {
    model.fit(pickRows(this.rowsFor(model), rows), this.labels(rows));
    return model;
  }

  predict(model: Model, rows: number[]): L[] {
    const predicted = toList<L>(
      "predict",
      model.predict(pickRows(this.rowsFor(model), rows)) as never,
    );
    if (predicted.length === rows.length) return Array.from(predicted);
    throw new RangeError(
      `${this.caller}: predict gave ${predicted.length} values for ${rows.length} rows.`,
    );
  }

  score(model: Model, rows: number[], predicted?: L[]): number {
    const { metric, classes } = this;
    const output =
      (metric.needs ?? "predictions") === "predictions"
        ? (predicted ?? this.predict(model, rows))
        : this.confidence(model, rows);
    const score =
      metric.judges === "classifier"
        ? metric(this.labels(rows), output, { classes })
        : metric(this.labels(rows), output);
    if (typeof score === "number" && !Number.isNaN(score)) return score;
    throw new RangeError(`${this.caller}: the score of a fold is ${score}, not a number.`);
  }

  /** Probabilities for every class of y, though the model's training rows may have lacked one. */
  confidence(model: Model & Partial<Abilities<L>>, rows: number[]): unknown {
    const X = pickRows(this.rowsFor(model), rows);
    const classes = this.classes ?? [];
    // Probabilities round to 0 and 1 where a decision function still tells rows apart.
    const ranks = this.metric.needs === "scores" && model.decisionFunction;
    if (ranks && (classes.length === 2 || !model.predictProbabilities)) return ranks.call(model, X);
    if (!model.predictProbabilities) {
      throw new TypeError(
        `${this.caller}: the score needs probabilities, and the model has no predictProbabilities.`,
      );
    }
    const probabilities = model.predictProbabilities(X);
    const own = model.classes ?? classes;
    if (own.length === classes.length) return probabilities;
    const places = classes.map((label) => own.indexOf(label));
    return probabilities.map((row) => places.map((place) => row[place] ?? 0));
  }
}
