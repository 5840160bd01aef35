// The Mersenne Twister (Matsumoto and Nishimura, 1998), drawn from in the order that NumPy's
// np.random.seed fixes for all its versions.
import { Bits } from "./bits";

export const WORDS = 624;
const SHIFT = 397;
/** Gaussian numbers are made this many at a time, which stay in the cache. */
const BATCH = 1024;

/** A uniform number's 53 bits come from two words. */
const fraction = (high: number, low: number): number =>
  (high >>> 5) * 2 ** -27 + (low >>> 6) * 2 ** -53;

/**
 * Turns each pair of uniform numbers from `start` to `end` into a point of the square around the unit
 * circle, moves the points inside the circle to the front, and says where they end. It has no branch.
 */
function keepInCircle(out: Float64Array, start: number, end: number): number {
  let kept = start;
  for (let at = start; at < end; at += 2) {
    const x = 2 * out[at] - 1;
    const y = 2 * out[at + 1] - 1;
    const square = x * x + y * y;
    out[kept] = y;
    out[kept + 1] = x;
    kept += 2 * (+(square < 1) & +(square > 0));
  }
  return kept;
}

/** Turns points in the unit circle into pairs of Gaussian numbers. */
function stretchPoints(out: Float64Array, start: number, end: number): void {
  for (let at = start; at < end; at += 2) {
    const square = out[at + 1] * out[at + 1] + out[at] * out[at];
    const factor = Math.sqrt((-2 * Math.log(square)) / square);
    out[at] *= factor;
    out[at + 1] *= factor;
  }
}

export class Twister extends Bits {
  /** The state, and then room for the next one. */
  protected readonly state = new Int32Array(2 * WORDS);
  /** The state's words, tempered. */
  private readonly words = new Int32Array(WORDS);
  private used = WORDS;
  /** Gaussian numbers come in pairs. This is the second, until it is asked for. */
  private spare = NaN;
  private readonly pair = new Float64Array(2);
  private readonly single = new Float64Array(1);

  constructor(seed: number) {
    super();
    const { state } = this;
    state[0] = seed;
    for (let i = 1; i < WORDS; i++)
      state[i] = Math.imul(1812433253, state[i - 1] ^ (state[i - 1] >>> 30)) + i;
  }

  private twist(): void {
    const { state, words } = this;
    for (let i = 0, own = state[0]; i < WORDS; i++) {
      const next = state[i + 1];
      const joined = (own & 0x80000000) | (next & 0x7fffffff);
      let word = (state[i + WORDS] =
        state[i + SHIFT] ^ (joined >>> 1) ^ (-(next & 1) & 0x9908b0df));
      own = next;
      word ^= word >>> 11;
      word ^= (word << 7) & 0x9d2c5680;
      word ^= (word << 15) & 0xefc60000;
      words[i] = word ^ (word >>> 18);
    }
    state.copyWithin(0, WORDS);
    this.used = 0;
  }

  protected bits(): number {
    if (this.used === WORDS) this.twist();
    return this.words[this.used++];
  }

  uniform(): number {
    return fraction(this.bits(), this.bits());
  }

  /** Fills the array, or a part of it, with uniform numbers. */
  uniforms(out: Float64Array, start = 0, end = out.length): void {
    while (start < end) start = this.uniformsUntilTwist(out, start, end);
  }

  private uniformsUntilTwist(out: Float64Array, at: number, end: number): number {
    out[at++] = this.uniform();
    const { words } = this;
    let { used } = this;
    for (; at < end && used < WORDS - 1; used += 2)
      out[at++] = fraction(words[used], words[used + 1]);
    this.used = used;
    return at;
  }

  /** Fills the array with standard Gaussian numbers, by Marsaglia's polar method. */
  override gaussians(out: Float64Array): Float64Array {
    let filled = 0;
    if (out.length > 0 && !Number.isNaN(this.spare))
      [out[filled++], this.spare] = [this.spare, NaN];
    const end = out.length - ((out.length - filled) % 2);
    while (filled < end) {
      const drawn = Math.min(end, filled + BATCH);
      this.uniforms(out, filled, drawn);
      const kept = keepInCircle(out, filled, drawn);
      stretchPoints(out, filled, kept);
      filled = kept;
    }
    if (end < out.length) {
      const pair = this.gaussians(this.pair);
      out[end] = pair[0];
      this.spare = pair[1];
    }
    return out;
  }

  gaussian(): number {
    return this.gaussians(this.single)[0];
  }

  exponential(): number {
    return -Math.log(1 - this.uniform());
  }
}
