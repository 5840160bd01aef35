import { encodeLabels, type Label } from "../models/input";
import { checkSameLength, mean, subtract, type Vector } from "../array/vector";

export interface ConfusionMatrix<L> {
  classes: L[];
  /** counts[i][j] rows are of classes[i] and were predicted as classes[j]. */
  counts: number[][];
}

/** Encoding the two lists together refuses a comparison of 1 with "1", which would never match. */
function encodePairs<L extends Label>(
  caller: string,
  actual: ArrayLike<L>,
  predicted: ArrayLike<L>,
) {
  checkSameLength(caller, actual, predicted);
  if (actual.length === 0) throw new RangeError(`${caller}: there are no labels.`);
  if (typeof actual[0] !== typeof predicted[0]) {
    throw new TypeError(
      `${caller}: cannot compare ${typeof actual[0]} labels with ${typeof predicted[0]} ones.`,
    );
  }
  const known = new Set(Array.from(actual));
  const fraction = Array.from(predicted).find(
    (x) => typeof x === "number" && x % 1 !== 0 && !known.has(x),
  );
  // A rare class such as 2.5 may be predicted and yet be absent, but not while nothing matches.
  if (
    fraction !== undefined &&
    !Array.from(predicted).some((x) => known.has(x) && (x as number) % 1 !== 0)
  ) {
    throw new RangeError(
      `${caller}: the prediction ${fraction} is no label. This is for classes: for quantities, use meanSquaredError, or pass it as \`score\`.`,
    );
  }
  const both = [...Array.from(actual), ...Array.from(predicted)];
  const { classes, codes } = encodeLabels(caller, both, both.length);
  return { classes, truth: codes.subarray(0, actual.length), guess: codes.subarray(actual.length) };
}

/** The fraction of rows whose prediction is right. */
export function accuracy<L extends Label>(actual: ArrayLike<L>, predicted: ArrayLike<L>): number {
  const { truth, guess } = encodePairs("accuracy", actual, predicted);
  return truth.filter((code, i) => code === guess[i]).length / truth.length;
}

export function confusionMatrix<L extends Label>(
  actual: ArrayLike<L>,
  predicted: ArrayLike<L>,
): ConfusionMatrix<L> {
  const { classes, truth, guess } = encodePairs("confusionMatrix", actual, predicted);
  const counts = classes.map(() => classes.map(() => 0));
  truth.forEach((code, i) => counts[code][guess[i]]++);
  return { classes, counts };
}

export function meanSquaredError(actual: Vector, predicted: Vector): number {
  checkSameLength("meanSquaredError", actual, predicted);
  return mean(subtract(actual, predicted).map((error) => error * error));
}
