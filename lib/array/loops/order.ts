// Sorting. Each key is scaled to a whole number of two digits, and the keys are dealt by each digit in
// turn. That takes linear time on ordinary data, with few branches to mispredict.
import { allocateToFill } from "./block";
import { type Lanes, laneStart } from "./reduce";

/** A run this short is left to the last pass, an insertion sort. */
const SHORT = 24;
/** Keys that still share a code after this many rounds go to the engine's sort. */
const MOST_ROUNDS = 5;
/** Dealing into more piles than 2 to this power would miss the cache at each key. */
const DIGIT_BITS = 11;
const lowPiles = new Int32Array(2 ** DIGIT_BITS);
const highPiles = new Int32Array(2 ** DIGIT_BITS);
/** The smallest and largest of the keys to be dealt next. */
const range = new Float64Array(2);

/** Room for one sort at a time, so that a loop of short sorts need not make its own each time. */
const workspace = new Int32Array(2 ** 17);

function integers(length: number): Int32Array {
  if (length <= 16) return new Int32Array(length);
  const { buffer, byteOffset } = allocateToFill(Math.ceil(length / 2));
  return new Int32Array(buffer, byteOffset, length);
}

/** Turns each pile's size into the place where it starts. */
function stack(piles: Int32Array, count: number, start: number): void {
  for (let pile = 0; pile < count; pile++) {
    const size = piles[pile];
    piles[pile] = start;
    start += size;
  }
}

/** Sorts lanes of one length, one after another. Ties keep their order, and NaN comes last. */
export class Sorter {
  /** The places in the last lane of its smallest entry, its next smallest, and so on. */
  readonly places: Int32Array;
  /** The last lane's entries, in their own order. */
  values: Float64Array;
  /** A code for each of `places`, and then room for a pair of a code and a place for each. */
  private readonly codes: Int32Array;
  /** Whether lanes are read where they lie. A short or scattered one is copied. */
  private readonly isInPlace: boolean;
  private first = 0;
  private last = 0;

  constructor(private readonly lanes: Lanes) {
    const { data, length, inner } = lanes;
    this.places = integers(length);
    this.isInPlace = inner === 1 && length > SHORT;
    this.values = this.isInPlace ? data : allocateToFill(length);
    this.codes = 3 * length <= workspace.length ? workspace : integers(3 * length);
  }

  /** A copy of the last lane's entries, sorted. */
  get keys(): Float64Array {
    return this.writeKeys(allocateToFill(this.places.length), 0, 1);
  }

  writeKeys(out: Float64Array, at: number, stride: number): Float64Array {
    const { values, places } = this;
    for (let i = 0; i < places.length; i++, at += stride) out[at] = values[places[i]];
    return out;
  }

  /** Given two ranks, it only puts the entries between them in order, with the smaller before and the larger after. */
  sort(lane: number, first = 0, last = this.lanes.length - 1): this {
    [this.first, this.last] = [first, last];
    const { data, length, inner } = this.lanes;
    const start = laneStart(this.lanes, lane);
    if (this.isInPlace) this.values = data.subarray(start, start + length);
    else for (let i = 0, { values } = this; i < length; i++) values[i] = data[start + i * inner];
    const count = this.survey();
    if (count > SHORT) this.deal(0, count, MOST_ROUNDS);
    this.insertEach(Math.max(first - SHORT, 0), Math.min(last + SHORT + 1, count));
    return this;
  }

  /** Lists the places with those of NaN last, finds the range of the other entries, and counts them. */
  private survey(): number {
    const { values, places } = this;
    let low = Infinity;
    let high = -Infinity;
    let count = 0;
    for (let i = 0; i < values.length; i++) {
      const key = values[i];
      if (key < low) low = key;
      if (key > high) high = key;
      if (key === key) places[count++] = i;
    }
    for (let i = 0, at = count; at < values.length; i++)
      if (Number.isNaN(values[i])) places[at++] = i;
    [range[0], range[1]] = [low, high];
    return count;
  }

  private insertEach(start: number, end: number): void {
    const { values, places } = this;
    for (let i = start, largest = -Infinity; i < end; i++) {
      const place = places[i];
      const key = values[place];
      if (key >= largest) largest = key;
      else {
        let j = i;
        for (; j > start && values[places[j - 1]] > key; j--) places[j] = places[j - 1];
        places[j] = place;
      }
    }
  }

  /** Leaves each key from `start` to `end` within `SHORT` of its place. */
  private deal(start: number, end: number, roundsLeft: number): void {
    const { values, places, codes } = this;
    const [low, high] = [range[0], range[1]];
    if (low === high) return;
    // With some 100 codes for each key, few keys share one. A selection needs far fewer.
    const most = this.last - this.first < SHORT ? 5 : DIGIT_BITS;
    const bits = Math.min(most, (39 - Math.clz32(end - start)) >> 1);
    const scale = ((1 << (2 * bits)) - 1) / (high - low);
    if (roundsLeft === 0 || !(scale > 0 && scale < Infinity)) {
      places.subarray(start, end).sort((i, j) => values[i] - values[j] || i - j);
      return;
    }
    this.sortByCodes(start, end, low, scale, bits);
    // A long run of one code holds two of the entries that are half a short run apart.
    for (let at = start, half = SHORT / 2; at + half < end; at += half) {
      const code = codes[at];
      if (code !== codes[at + half]) continue;
      let from = at;
      while (from > start && codes[from - 1] === code) from--;
      while (at < end && codes[at] === code) at++;
      if (at - from > SHORT && from <= this.last && at > this.first)
        this.dealAgain(from, at, roundsLeft - 1);
      // The run's codes have changed, so the search goes on as if from a new start.
      [start, at] = [at, at - half];
    }
  }

  private dealAgain(start: number, end: number, roundsLeft: number): void {
    const { values, places } = this;
    range[0] = range[1] = values[places[start]];
    for (let i = start; i < end; i++) {
      const key = values[places[i]];
      if (key < range[0]) range[0] = key;
      if (key > range[1]) range[1] = key;
    }
    this.deal(start, end, roundsLeft);
  }

  private sortByCodes(start: number, end: number, low: number, scale: number, bits: number): void {
    const { values, places, codes } = this;
    const [mask, spare] = [(1 << bits) - 1, places.length];
    lowPiles.fill(0, 0, mask + 1);
    highPiles.fill(0, 0, mask + 1);
    for (let i = start; i < end; i++) {
      const code = (codes[i] = ((values[places[i]] - low) * scale) | 0);
      lowPiles[code & mask]++;
      highPiles[code >> bits]++;
    }
    stack(lowPiles, mask + 1, start);
    stack(highPiles, mask + 1, start);
    for (let i = start; i < end; i++) {
      const code = codes[i];
      const at = spare + 2 * lowPiles[code & mask]++;
      codes[at] = code;
      codes[at + 1] = places[i];
    }
    for (let from = spare + 2 * start; from < spare + 2 * end; from += 2) {
      const code = codes[from];
      const at = highPiles[code >> bits]++;
      codes[at] = code;
      places[at] = codes[from + 1];
    }
  }
}

/** Each lane sorted, or the places that sort it, laid out as the lanes are. `only` asks for one rank alone. */
export function sortLanes(lanes: Lanes, wanted: "keys" | "places", only?: number): Float64Array {
  const { data, outer, length, inner } = lanes;
  const sorter = new Sorter(lanes);
  const out = allocateToFill(data.length);
  for (let lane = 0; lane < outer * inner; lane++) {
    const { places } = sorter.sort(lane, only, only);
    let at = laneStart(lanes, lane);
    if (wanted === "keys") sorter.writeKeys(out, at, inner);
    else if (inner === 1 && length > SHORT) out.set(places, at);
    else for (let i = 0; i < length; i++, at += inner) out[at] = places[i];
  }
  return out;
}

/** How many of the sorted entries lie before x: those below it, or on the right side not above it. */
export function placeAmong(sorted: Float64Array, x: number, side: "left" | "right"): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const y = sorted[middle];
    const before = side === "left" ? y < x || (x !== x && y === y) : y <= x || x !== x;
    if (before) low = middle + 1;
    else high = middle;
  }
  return low;
}
