// The Mersenne Twister (Matsumoto and Nishimura, 1998), drawn from in the order that NumPy's
// np.random.seed fixes for all its versions.
import { Bits } from "./bits";

const WORDS = 624;
const SHIFT = 397;

export class Twister extends Bits {
  protected readonly state = new Int32Array(WORDS);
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
    for (let i = 0; i < WORDS; i++) {
      const joined = (state[i] & 0x80000000) | (state[i === WORDS - 1 ? 0 : i + 1] & 0x7fffffff);
      const far = state[i < WORDS - SHIFT ? i + SHIFT : i + SHIFT - WORDS];
      let word = (state[i] = far ^ (joined >>> 1) ^ (-(joined & 1) & 0x9908b0df));
      word ^= word >>> 11;
      word ^= (word << 7) & 0x9d2c5680;
      word ^= (word << 15) & 0xefc60000;
      words[i] = word ^ (word >>> 18);
    }
    this.used = 0;
  }

  protected bits(): number {
    if (this.used === WORDS) this.twist();
    return this.words[this.used++];
  }

  uniform(): number {
    return (this.bits() >>> 5) * 2 ** -27 + (this.bits() >>> 6) * 2 ** -53;
  }

  /** Fills the array with standard Gaussian numbers, by Marsaglia's polar method. */
  override gaussians(out: Float64Array): Float64Array {
    let filled = 0;
    if (out.length > 0 && !Number.isNaN(this.spare))
      [out[filled++], this.spare] = [this.spare, NaN];
    // The points in the unit circle come first, with no branch, so that their logarithms can overlap.
    const end = out.length - ((out.length - filled) % 2);
    for (let at = filled; at < end;) {
      const x = (out[at + 1] = 2 * this.uniform() - 1);
      const y = (out[at] = 2 * this.uniform() - 1);
      const square = x * x + y * y;
      at += 2 * (+(square < 1) & +(square > 0));
    }
    for (let at = filled; at < end; at += 2) {
      const square = out[at + 1] * out[at + 1] + out[at] * out[at];
      const factor = Math.sqrt((-2 * Math.log(square)) / square);
      out[at] *= factor;
      out[at + 1] *= factor;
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
