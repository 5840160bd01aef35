// Sorting. Keys are dealt into buckets by size, which takes linear time on ordinary data: several
// times less than the engine's sort with a comparison.
import { lazy } from "../../core/lazy";
import { allocateToFill } from "./block";
import { type Lanes, laneStart } from "./reduce";

/** A run this short is left to the last pass, an insertion sort. */
const SHORT = 24;
/** Keys that still crowd one bucket after this many deals go to the engine's sort. */
const MOST_DEALS = 5;

/** Room for one sort at a time, so that a loop of short sorts need not make its own each time. */
const workspace = lazy(() => new Float64Array(2 ** 16));

/** Sorts lanes of one length, one after another. Ties keep their order, and NaN comes last. */
export class Sorter {
  /** The last lane's entries, sorted. */
  readonly keys: Float64Array;
  /** Where in the lane each of them was. */
  readonly places: Float64Array;
  private readonly spareKeys: Float64Array;
  private readonly sparePlaces: Float64Array;
  private first = 0;
  private last = 0;

  constructor(private readonly lanes: Lanes) {
    this.keys = allocateToFill(lanes.length);
    this.places = allocateToFill(lanes.length);
    const spare =
      2 * lanes.length <= workspace().length ? workspace() : allocateToFill(2 * lanes.length);
    this.spareKeys = spare.subarray(0, lanes.length);
    this.sparePlaces = spare.subarray(lanes.length);
  }

  /** Given two positions, it only puts the entries between them in order, with the smaller before and the larger after. */
  sort(lane: number, first = 0, last = this.lanes.length - 1): this {
    [this.first, this.last] = [first, last];
    const { keys, places, sparePlaces } = this;
    const { data, length, inner } = this.lanes;
    let count = 0;
    for (let i = 0, at = laneStart(this.lanes, lane); i < length; i++, at += inner) {
      if (Number.isNaN(data[at])) sparePlaces[i - count] = i;
      else {
        keys[count] = data[at];
        places[count++] = i;
      }
    }
    for (let i = count; i < length; i++) {
      keys[i] = NaN;
      places[i] = sparePlaces[i - count];
    }
    if (count > SHORT) this.deal(0, count, MOST_DEALS);
    this.insertEach(Math.max(first - SHORT, 0), Math.min(last + SHORT + 1, count));
    return this;
  }

  private insertEach(start: number, end: number): void {
    const { keys, places } = this;
    for (let i = start + 1; i < end; i++) {
      const key = keys[i];
      const place = places[i];
      let j = i;
      for (; j > start && keys[j - 1] > key; j--) {
        keys[j] = keys[j - 1];
        places[j] = places[j - 1];
      }
      keys[j] = key;
      places[j] = place;
    }
  }

  /** Leaves each key from `start` to `end` within `SHORT` of its place. */
  private deal(start: number, end: number, dealsLeft: number): void {
    const { keys, places, spareKeys, sparePlaces } = this;
    let low = Infinity;
    let high = -Infinity;
    for (let i = start; i < end; i++) {
      const key = (spareKeys[i] = keys[i]);
      sparePlaces[i] = places[i];
      if (key < low) low = key;
      if (key > high) high = key;
    }
    if (low === high) return;
    // More buckets than this would miss the cache at each key, and a selection needs few.
    const buckets = Math.min(end - start, this.last - this.first < SHORT ? 2 ** 7 : 2 ** 14);
    const scale = (buckets - 1) / (high - low);
    if (dealsLeft === 0 || !(scale > 0 && scale < Infinity)) return this.compareAll(start, end);
    const next = new Int32Array(buckets + 1);
    for (let i = start; i < end; i++) next[(((keys[i] - low) * scale) | 0) + 1]++;
    next[0] = start;
    for (let bucket = 0; bucket < buckets; bucket++) next[bucket + 1] += next[bucket];
    for (let i = start; i < end; i++) {
      const at = next[((spareKeys[i] - low) * scale) | 0]++;
      keys[at] = spareKeys[i];
      places[at] = sparePlaces[i];
    }
    for (let bucket = 0, from = start; bucket < buckets; from = next[bucket++]) {
      const wanted = from <= this.last && next[bucket] > this.first;
      if (wanted && next[bucket] - from > SHORT) this.deal(from, next[bucket], dealsLeft - 1);
    }
  }

  private compareAll(start: number, end: number): void {
    const { keys, places, spareKeys, sparePlaces } = this;
    const order = new Int32Array(end - start).map((_, i) => start + i);
    order.sort((i, j) => spareKeys[i] - spareKeys[j] || i - j);
    order.forEach((from, i) => {
      keys[start + i] = spareKeys[from];
      places[start + i] = sparePlaces[from];
    });
  }
}

/** Each lane sorted, or the places that sort it, laid out as the lanes are. `only` asks for one position alone. */
export function sortLanes(lanes: Lanes, wanted: "keys" | "places", only?: number): Float64Array {
  const { data, outer, length, inner } = lanes;
  const sorter = new Sorter(lanes);
  const sorted = sorter[wanted];
  if (outer * inner === 1) return sorter.sort(0, only, only)[wanted];
  const out = allocateToFill(data.length);
  for (let lane = 0; lane < outer * inner; lane++) {
    sorter.sort(lane, only, only);
    for (let i = 0, at = laneStart(lanes, lane); i < length; i++, at += inner) out[at] = sorted[i];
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
