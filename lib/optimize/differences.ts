// The gradients of one descent by finite differences, at about half the cost of central ones.
// A one-sided difference is off by half the step times the curvature. A central one measures that
// bias too, and the next few one-sided ones subtract it.
import { maxAbs } from "../array/vector";
import { centralSlope, stepFrom, type ValueAt } from "./gradient";

/** The bias is measured anew after this many gradients, or when the gradient has shrunk this many times. */
const MOST_USES = 10;
const MOST_SHRINKING = 1000;

export class Differences {
  private bias = new Float64Array(0);
  private usesLeft = 0;
  /** Below this size, a gradient could be spoilt by a change in the bias. */
  private smallest = 0;

  constructor(private readonly valueAt: ValueAt) {}

  /** The gradient at x, where f has this value. */
  gradient(x: Float64Array, value: number): Float64Array {
    const ahead = x.map((entry, i) => this.valueAt(x.with(i, entry + stepFrom(entry))));
    const forward = x.map((entry, i) => (ahead[i] - value) / (entry + stepFrom(entry) - entry));
    if (this.usesLeft-- > 0) {
      const corrected = forward.map((slope, i) => slope - this.bias[i]);
      const size = maxAbs(corrected);
      if (size > this.smallest && size < Infinity) return corrected;
    }
    const central = x.map((_, i) => centralSlope(this.valueAt, x, i, ahead[i]));
    this.bias = forward.map((slope, i) => slope - central[i]);
    this.usesLeft = MOST_USES;
    this.smallest = Math.max(maxAbs(central) / MOST_SHRINKING, maxAbs(this.bias) / 10);
    return central;
  }
}
