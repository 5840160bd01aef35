// The two scores that a model's own `score` gives, and the checks that all metrics share.
import { checkSameLength, mean, norm } from "../array/vector";
import { warn } from "../core/warnings";
import { encodeLabels, type Label, toList, type Values } from "./input";
import { targetColumns, type Targets } from "./targets";

export interface LabelPairs<L> {
  classes: L[];
  /** Indices into `classes`. */
  truth: Int32Array;
  guess: Int32Array;
}

const FEW_ROWS = 10;

function checkPaired(caller: string, actual: ArrayLike<unknown>, predicted: ArrayLike<unknown>) {
  checkSameLength(caller, actual, predicted);
  if (actual.length === 0) throw new RangeError(`${caller}: there are no values.`);
}

const listed = (labels: Label[]): string =>
  JSON.stringify(labels.slice(0, 5)).slice(1, -1) + (labels.length > 5 ? ",…" : "");

const letters = (label: Label): string =>
  typeof label === "string" ? label.toLowerCase().replace(/^\s+|[\s.]+$/g, "") : "";

/** Refuses two lists that name their classes differently, and so could never match. */
function checkSameNaming(caller: string, actual: Label[], predicted: Label[], rows: number): void {
  const strange = predicted.filter((label) => !actual.includes(label));
  if (strange.length === 0) return;
  const both = `the actual labels are ${listed(actual)}, and the predicted ones are ${listed(predicted)}`;
  const missed = actual.filter((label) => !predicted.includes(label)).map(letters);
  const isRespelt = strange.map(letters).some((word) => word.length > 1 && missed.includes(word));
  // A few predictions can all be wrong by chance, as one is in leave-one-out.
  const isTelling =
    Math.min(actual.length, predicted.length) > 1 ||
    (rows >= FEW_ROWS && actual.length + predicted.length > 2);
  if (strange.length === predicted.length && (isTelling || isRespelt)) {
    throw new RangeError(`${caller}: ${both}. They share no label.`);
  }
  if (isRespelt) throw new RangeError(`${caller}: ${both}. One label has two spellings.`);
  if (actual.length === 2 && predicted.length === 2 && rows >= FEW_ROWS) {
    warn(`${caller}: ${both}. Are the two classes numbered differently?`);
  }
}

/** Both lists as indices into one list of classes. `known` holds labels that need no checking. */
export function encodePairs<L extends Label>(
  caller: string,
  actualValues: Values<L>,
  predictedValues: Values<L>,
  known: readonly L[] = [],
): LabelPairs<L> {
  const actual = toList(caller, actualValues, "actual");
  const predicted = toList(caller, predictedValues, "predicted");
  checkPaired(caller, actual, predicted);
  const truth = encodeLabels(caller, actual, undefined, "actual");
  const labels = new Set([...known, ...truth.classes]);
  const fractions = Array.from(predicted).filter((x) => typeof x === "number" && x % 1);
  // A rare class such as 2.5 may be predicted and yet be absent, but not while nothing matches.
  if (fractions.length > 0 && !fractions.some((x) => labels.has(x))) {
    throw new RangeError(
      `${caller}: the prediction ${fractions[0]} is no label. This is for classes: for regression, use meanSquaredError or r2Score, or pass it as \`score\`.`,
    );
  }
  const guess = encodeLabels(caller, predicted, undefined, "predicted");
  if (typeof actual[0] !== typeof predicted[0]) {
    throw new TypeError(
      `${caller}: cannot compare ${typeof actual[0]} labels with ${typeof predicted[0]} ones.`,
    );
  }
  checkSameNaming(caller, [...labels], guess.classes, actual.length);
  const { classes } = encodeLabels(caller, [...labels, ...guess.classes]);
  const [ofTruth, ofGuess] = [truth, guess].map(({ classes: own, codes }) => {
    const places = own.map((label) => classes.indexOf(label));
    return codes.map((code) => places[code]);
  });
  return { classes, truth: ofTruth, guess: ofGuess };
}

export function accuracyOf<L extends Label>(...pairs: Parameters<typeof encodePairs<L>>): number {
  const { truth, guess } = encodePairs(...pairs);
  let right = 0;
  for (let i = 0; i < truth.length; i++) if (truth[i] === guess[i]) right++;
  return right / truth.length;
}

/** The mean over the targets of a measure of their errors, each an actual value less its prediction. */
export function meanOverTargets(
  caller: string,
  actual: Targets,
  predicted: Targets,
  measure: (errors: Float64Array, y: Float64Array) => number,
): number {
  const targets = targetColumns(caller, actual, undefined, "actual");
  const guesses = targetColumns(caller, predicted, undefined, "predicted");
  if (targets.length !== guesses.length) {
    throw new RangeError(
      `${caller}: the actual values have ${targets.length} columns, but the predictions have ${guesses.length}.`,
    );
  }
  const measures = targets.map((y, k) => {
    const errors = guesses[k];
    checkPaired(caller, y, errors);
    for (let i = 0; i < y.length; i++) errors[i] = y[i] - errors[i];
    return measure(errors, y);
  });
  return mean(measures);
}

/** R². Where y is constant it is 1 for a perfect prediction and otherwise 0, as in scikit-learn. */
export function explainedShare(caller: string, actual: Targets, predicted: Targets): number {
  return meanOverTargets(caller, actual, predicted, (errors, y) => {
    if (y.length < 2) {
      throw new RangeError(`${caller}: R² needs 2 rows or more. Use meanSquaredError.`);
    }
    const centre = mean(y);
    const [error, spread] = [norm(errors), norm(y.map((value) => value - centre))];
    return spread === 0 ? Number(error === 0) : 1 - (error / spread) ** 2;
  });
}
