// Python's `random` module. It draws from the same generator as NumPy's, but seeds it, and turns its
// bits into integers, in other ways.
import { Twister, WORDS } from "../array/np/twister";
import { checkValue, integerFrom } from "../core/options";

class KeyedTwister extends Twister {
  /** Matsumoto and Nishimura's initialisation by an array, here of the seed's 32-bit words. */
  constructor(seed: number) {
    super(19650218);
    const { state } = this;
    const key = seed < 2 ** 32 ? [seed] : [seed % 2 ** 32, Math.floor(seed / 2 ** 32)];
    let i = 1;
    function mix(factor: number, added: number): void {
      state[i] = (state[i] ^ Math.imul(state[i - 1] ^ (state[i - 1] >>> 30), factor)) + added;
      if (++i === WORDS) [state[0], i] = [state[i - 1], 1];
    }
    for (let k = 0; k < WORDS; k++) mix(1664525, key[k % key.length] + (k % key.length));
    for (let k = 1; k < WORDS; k++) mix(1566083941, -i);
    state[0] = 0x80000000;
  }

  below(count: number): number {
    if (!Number.isInteger(count) || count < 1 || count >= 2 ** 32)
      throw new RangeError(`random needs 1 to 2³² − 1 values to choose from, and got ${count}.`);
    for (;;) {
      const value = this.bits() >>> Math.clz32(count);
      if (value < count) return value;
    }
  }
}

let source: KeyedTwister | undefined;
let spareGaussian: number | undefined;
const current = (): KeyedTwister => (source ??= new KeyedTwister(0));

/**
 * Random numbers and items of plain lists. After `random.seed(n)` they are the ones that Python's
 * `random` module gives, and until then those of the seed 0. For arrays, use `np.random`.
 * @example
 * random.seed(1);
 * random.sample(["a", "b", "c", "d"], 2) // ["b", "c"]
 */
export const random = {
  seed(seed: number): void {
    checkValue("random.seed: the seed", seed, integerFrom(0));
    [source, spareGaussian] = [new KeyedTwister(seed), undefined];
  },

  /** A number from 0 up to 1. */
  random: (): number => current().uniform(),

  uniform: (low: number, high: number): number => low + (high - low) * random.random(),

  /** An integer from `low` to `high`, both included. */
  randint: (low: number, high: number): number => low + current().below(high - low + 1),

  gauss(mean = 0, std = 1): number {
    let z = spareGaussian;
    spareGaussian = undefined;
    if (z === undefined) {
      const angle = random.random() * 2 * Math.PI;
      const radius = Math.sqrt(-2 * Math.log(1 - random.random()));
      [z, spareGaussian] = [Math.cos(angle) * radius, Math.sin(angle) * radius];
    }
    return mean + z * std;
  },

  choice: <T>(items: readonly T[]): T => items[current().below(items.length)],

  /** Shuffles the list in place. */
  shuffle(items: unknown[]): void {
    for (let i = items.length - 1; i > 0; i--) {
      const j = current().below(i + 1);
      [items[i], items[j]] = [items[j], items[i]];
    }
  },

  /** `count` of the items, without replacement. */
  sample<T>(items: readonly T[], count: number): T[] {
    if (!Number.isInteger(count) || count < 0 || count > items.length)
      throw new RangeError(`random.sample cannot take ${count} of ${items.length} items.`);
    // Python draws again after a repeat only where the list is long enough for that to be rare.
    const long = 21 + (count > 5 ? 4 ** Math.ceil(Math.log(count * 3) / Math.log(4)) : 0);
    if (items.length > long) {
      const places = new Set<number>();
      while (places.size < count) places.add(current().below(items.length));
      return Array.from(places, (place) => items[place]);
    }
    const pool = [...items];
    return Array.from({ length: count }, () => {
      const place = current().below(pool.length);
      const item = pool[place];
      pool[place] = pool[pool.length - 1];
      pool.pop();
      return item;
    });
  },
};
