/** The sfc32 generator, with no checks and no imports: what a tree's thread needs of `Random`. */
export class Sfc32 {
  private readonly state = new Int32Array(4);

  constructor(seed: number) {
    this.state.set([0, seed | 0, Math.floor(seed / 2 ** 32), 1]);
    // Close seeds start in close states, which these rounds drive apart.
    for (let round = 0; round < 20; round++) this.bits();
  }

  /** @internal 32 random bits, as a signed integer. */
  bits(): number {
    const state = this.state;
    const b = state[1];
    const c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return result;
  }

  /** @internal Uniform on [0, 1). */
  fraction(): number {
    return (this.bits() >>> 5) * 2 ** -27 + (this.bits() >>> 6) * 2 ** -53;
  }

  /** @internal One of 0, 1, …, count − 1, for a count below 2³¹. */
  below(count: number): number {
    return (this.fraction() * count) | 0;
  }
}
