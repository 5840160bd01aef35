// PCG64 (O'Neill, 2014), seeded through NumPy's SeedSequence and drawn from as its Generator does.
import { Bits } from "./bits";

const MULTIPLIER = 0x2360ed051fc65da44385df649fccf645n;
const POOL = 4;

/** A hash of 32-bit words, which changes with each call. */
function hasher(key: number, multiplier: number): (word: number) => number {
  return (word) => {
    const mixed = Math.imul(word ^ key, (key = Math.imul(key, multiplier)));
    return mixed ^ (mixed >>> 16);
  };
}

/** Two numbers of 128 bits, each bit of which depends on all of the seed. */
function spread(seed: number): [bigint, bigint] {
  const hash = hasher(0x43b0d7e5, 0x931e8875);
  const pool = [seed >>> 0, Math.floor(seed / 2 ** 32), 0, 0].map(hash);
  for (let from = 0; from < POOL; from++) {
    for (let to = 0; to < POOL; to++) {
      if (from === to) continue;
      const mixed = Math.imul(0xca01f9dd, pool[to]) - Math.imul(0x4973f715, hash(pool[from]));
      pool[to] = mixed ^ (mixed >>> 16);
    }
  }
  const words = Uint32Array.from([...pool, ...pool], hasher(0x8b51f9dd, 0x58f38ded));
  const [a, b, c, d] = new BigUint64Array(words.buffer);
  return [(a << 64n) | b, (c << 64n) | d];
}

export class Pcg extends Bits {
  private state: bigint;
  private readonly increment: bigint;
  /** A step gives 64 bits. These are the upper 32, until they are asked for. */
  private spare?: number;

  constructor(seed: number) {
    super();
    const [start, stream] = spread(seed);
    this.increment = (stream << 1n) | 1n;
    this.state = this.increment + start;
    this.step();
  }

  private step(): bigint {
    const state = (this.state = BigInt.asUintN(128, this.state * MULTIPLIER + this.increment));
    const folded = BigInt.asUintN(64, (state >> 64n) ^ state);
    const turn = state >> 122n;
    return BigInt.asUintN(64, (folded >> turn) | (folded << (64n - turn)));
  }

  protected bits(): number {
    const { spare } = this;
    this.spare = undefined;
    if (spare !== undefined) return spare;
    const both = this.step();
    this.spare = Number(both >> 32n);
    return Number(BigInt.asUintN(32, both));
  }

  uniform(): number {
    return Number(this.step() >> 11n) * 2 ** -53;
  }

  /** One of 0, 1, …, count − 1, by Lemire's method: the upper half of a product with random bits. */
  below(count: number): number {
    if (count === 1) return 0;
    const width = count > 2 ** 32 ? 64n : 32n;
    const [range, all] = [BigInt(count), 1n << width];
    for (;;) {
      const product = (width === 64n ? this.step() : BigInt(this.bits())) * range;
      if (product % all >= all % range) return Number(product >> width);
    }
  }
}
