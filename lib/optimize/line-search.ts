// @algorithm
// A step along a line that meets the strong Wolfe conditions: it lowers the function enough, and
// ends where the function is flatter.

export interface LinePoint {
  step: number;
  value: number;
  slope: number;
}

const ENOUGH_DECREASE = 1e-4;
const FLAT_ENOUGH = 0.9;
const MAX_TRIALS = 60;

/** The minimum of the cubic through two points, or the parabola if one slope is unknown, kept away from both. */
function between(low: LinePoint, high: LinePoint): number {
  const width = high.step - low.step;
  const mean = low.slope + high.slope - (3 * (high.value - low.value)) / width;
  const root = Math.sign(width) * Math.sqrt(mean * mean - low.slope * high.slope);
  const fall = -low.slope * width;
  const share =
    Number.isFinite(high.value) && Number.isNaN(high.slope)
      ? fall / (2 * (high.value - low.value + fall))
      : 1 - (high.slope + root - mean) / (high.slope - low.slope + 2 * root);
  // There is no cubic through a point outside the function's domain.
  return low.step + width * (Number.isFinite(share) ? Math.min(0.9, Math.max(0.1, share)) : 0.3);
}

/**
 * Gives the point that was tried last, or nothing if no step lowers the function. A value that is
 * not finite, such as log(0), counts as a step too far.
 */
export function lineSearch(
  at: (step: number) => LinePoint,
  start: LinePoint,
): LinePoint | undefined {
  const rounding = 4 * Number.EPSILON * Math.abs(start.value);
  let low = start;
  let high: LinePoint | undefined;
  for (let trial = 0, step = 1; trial < MAX_TRIALS; trial++) {
    const point = at(step);
    // Close to a minimum the decrease is lost in rounding, and the slope alone can judge.
    const isLower =
      Number.isFinite(point.value + point.slope) &&
      point.value <=
        Math.min(low.value, start.value + ENOUGH_DECREASE * step * start.slope) + rounding;
    if (isLower && Math.abs(point.slope) <= -FLAT_ENOUGH * start.slope) return point;
    if (!isLower) high = point;
    else {
      if (point.slope * (step - low.step) > 0) high = low;
      low = point;
    }
    if (high && Math.abs(high.step - low.step) <= 1e-10 * low.step) break;
    step = high ? between(low, high) : 4 * step;
  }
  return low.value < start.value - rounding ? at(low.step) : undefined;
}
