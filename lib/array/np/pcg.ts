// PCG64 (O'Neill, 2014), seeded through NumPy's SeedSequence and drawn from as its Generator does.
import { Bits } from "./bits";
import { exponentialLayers, gaussianLayers } from "./ziggurat";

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

/** The low 144 bits of a number, in six digits of 24 bits, the least first. Their products fit in doubles. */
function digitsOf(value: bigint): Float64Array {
  return Float64Array.from({ length: 6 }, (_, i) =>
    Number(BigInt.asUintN(24, value >> BigInt(24 * i))),
  );
}

const [M0, M1, M2, M3, M4, M5] = digitsOf(MULTIPLIER);

export class Pcg extends Bits {
  private readonly state: Float64Array;
  private readonly increment: Float64Array;
  private readonly words = new Int32Array(4);
  /** The 64 bits of the last step. */
  private readonly output = new Uint32Array(2);
  /** When 32 bits are asked for, the other 32 wait here for the next such request. */
  private spare?: number;

  constructor(seed: number) {
    super();
    const [start, stream] = spread(seed);
    const increment = (stream << 1n) | 1n;
    this.state = digitsOf(increment + start);
    this.increment = digitsOf(increment);
    this.step();
  }

  /** state = state × multiplier + increment, by long multiplication, which is several times faster than BigInt. */
  private step(): Uint32Array {
    const { state: s, increment, words, output } = this;
    s[5] = s[5] * M0 + s[4] * M1 + s[3] * M2 + s[2] * M3 + s[1] * M4 + s[0] * M5;
    s[4] = s[4] * M0 + s[3] * M1 + s[2] * M2 + s[1] * M3 + s[0] * M4;
    s[3] = s[3] * M0 + s[2] * M1 + s[1] * M2 + s[0] * M3;
    s[2] = s[2] * M0 + s[1] * M1 + s[0] * M2;
    s[1] = s[1] * M0 + s[0] * M1;
    s[0] = s[0] * M0;
    for (let i = 0, carry = 0; i < 6; i++) {
      const total = s[i] + increment[i] + carry;
      carry = Math.floor(total * 2 ** -24);
      s[i] = total - carry * 2 ** 24;
    }
    words[0] = s[0] | (s[1] << 24);
    words[1] = (s[1] >>> 8) | (s[2] << 16);
    words[2] = (s[2] >>> 16) | (s[3] << 8);
    words[3] = s[4] | (s[5] << 24);
    // The output is the two halves' exclusive or, rotated right by the state's top six bits.
    const swap = words[3] >>> 31;
    const turn = (words[3] >>> 26) & 31;
    const lower = words[swap] ^ words[swap + 2];
    const upper = words[1 - swap] ^ words[3 - swap];
    output[0] = (lower >>> turn) | ((upper << 1) << (31 - turn));
    output[1] = (upper >>> turn) | ((lower << 1) << (31 - turn));
    return output;
  }

  protected bits(): number {
    const { spare } = this;
    this.spare = undefined;
    if (spare !== undefined) return spare;
    const output = this.step();
    this.spare = output[1];
    return output[0];
  }

  uniform(): number {
    const output = this.step();
    return output[1] * 2 ** -32 + (output[0] >>> 11) * 2 ** -53;
  }

  gaussian(): number {
    const { edge, widths, inside, heights } = gaussianLayers();
    for (;;) {
      const output = this.step();
      const low = output[0];
      const layer = low & 0xff;
      const share = (output[1] & 0x1fffffff) * 2 ** -29 + (low >>> 9) * 2 ** -52;
      const x = (1 - ((low >>> 7) & 2)) * share * widths[layer];
      if (share < inside[layer]) return x;
      while (layer === 0) {
        const beyond = -Math.log1p(-this.uniform()) / edge;
        if (-2 * Math.log1p(-this.uniform()) > beyond * beyond) {
          return low & 0x20000 ? -(edge + beyond) : edge + beyond;
        }
      }
      if (this.heightIn(heights, layer) < Math.exp(-(x * x) / 2)) return x;
    }
  }

  exponential(): number {
    const { edge, widths, inside, heights } = exponentialLayers();
    for (;;) {
      const share = this.uniform();
      const layer = (this.output[0] >>> 3) & 0xff;
      const x = share * widths[layer];
      if (share < inside[layer]) return x;
      if (layer === 0) return edge - Math.log1p(-this.uniform());
      if (this.heightIn(heights, layer) < Math.exp(-x)) return x;
    }
  }

  private heightIn(heights: Float64Array, layer: number): number {
    return heights[layer] + (heights[layer - 1] - heights[layer]) * this.uniform();
  }

  /** One of 0, 1, …, count − 1, by Lemire's method: the upper half of a product with random bits. */
  below(count: number): number {
    if (count === 1) return 0;
    if (count > 2 ** 21) return this.belowLarge(BigInt(count));
    for (;;) {
      const product = this.bits() * count;
      const rest = product >>> 0;
      if (rest >= count || rest >= 2 ** 32 % count) return Math.floor(product * 2 ** -32);
    }
  }

  /** The same, where the product does not fit in a double. */
  private belowLarge(count: bigint): number {
    const width = count > 2n ** 32n ? 64n : 32n;
    const all = 1n << width;
    for (;;) {
      const bits = width === 64n ? new BigUint64Array(this.step().buffer)[0] : BigInt(this.bits());
      if ((bits * count) % all >= all % count) return Number((bits * count) >> width);
    }
  }
}
