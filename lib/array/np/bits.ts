/** A source of random bits, with what NumPy draws from each of its sources in the same way. */
export abstract class Bits {
  /** 32 random bits. */
  protected abstract bits(): number;

  /** Uniform on [0, 1). */
  abstract uniform(): number;

  /** Gaussian, with mean 0 and variance 1. */
  abstract gaussian(): number;

  /** Exponential, with mean 1. */
  abstract exponential(): number;

  /** Fills the array with standard Gaussian numbers. */
  gaussians(out: Float64Array): Float64Array {
    for (let i = 0; i < out.length; i++) out[i] = this.gaussian();
    return out;
  }

  /** One of 0, 1, …, most: just enough bits, drawn again until they are in range. */
  upTo(most: number): number {
    if (most === 0) return 0;
    const wide = most >= 2 ** 32;
    const mask = -1 >>> Math.clz32(wide ? most / 2 ** 32 : most);
    for (;;) {
      const first = (this.bits() & mask) >>> 0;
      const value = wide ? first * 2 ** 32 + (this.bits() >>> 0) : first;
      if (value <= most) return value;
    }
  }

  /** 0, 1, …, count − 1 in random order, by Fisher and Yates's method from the far end. */
  order(count: number): Float64Array {
    const order = new Float64Array(count);
    for (let i = 0; i < count; i++) order[i] = i;
    for (let i = count - 1; i > 0; i--) {
      const j = this.upTo(i);
      const kept = order[i];
      order[i] = order[j];
      order[j] = kept;
    }
    return order;
  }
}
