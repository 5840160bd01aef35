// The product of two matrices, a patch of one factor at a time. A patch's few dozen entries are held
// in variables while the other factor streams past, which spares most of the engine's checks of
// indices. That needs a loop written out for each size of patch, so the loops come from a template.
import { allocate, allocateToFill } from "./block";
import { compiled } from "./own-copy";

/** An m × k by k × n product. A flipped factor is stored as its transpose. */
export interface Product {
  a: Float64Array;
  b: Float64Array;
  flipA: boolean;
  flipB: boolean;
  m: number;
  k: number;
  n: number;
}

/** A factor's entries, and how far apart they lie along the result's axis and along the shared one. */
interface Factor {
  data: Float64Array;
  length: number;
  step: number;
  termStep: number;
  /** A step along the factor's axis moves this far in the result. */
  outStep: number;
}

/** Adds the terms from `t` up to `end`, for a patch's rows from `i` and the places from `j` up to `stop`. */
type Loop = (
  held: Factor,
  streamed: Factor,
  out: Float64Array,
  i: number,
  j: number,
  stop: number,
  t: number,
  end: number,
) => void;

const MOST_ROWS = 5;
const MOST_TERMS = 8;
/** The entries of a factor that are used again while they are in the cache. */
const CACHED = 4096;

const loops: Loop[] = [];

/** With `whole`, one patch holds all the terms, and so the result need not start at 0. */
function loopFor(rows: number, terms: number, whole: boolean): Loop {
  return (loops[2 * (MOST_TERMS * rows + terms) + +whole] ??= writeLoop(rows, terms, whole));
}

function writeLoop(rows: number, terms: number, whole: boolean): Loop {
  const each = (count: number, text: (index: number) => string, between = "\n"): string =>
    Array.from({ length: count }, (_, index) => text(index)).join(between);
  const hold = (r: number): string =>
    `at = (i + ${r}) * aStep + t * aTerm | 0;
     ${each(terms, (c) => `const x${r}_${c} = a[at]; at = at + aTerm | 0;`)}`;
  const add = (r: number): string =>
    `out[at] ${whole ? "= 0 +" : "+="} ${each(terms, (c) => `x${r}_${c} * y${c}`, " + ")};
     at = at + aOut | 0;`;
  return compiled<Loop>(
    `function (held, streamed, out, i, j, stop, t, end) {
     const a = held.data, aStep = held.step | 0, aTerm = held.termStep | 0, aOut = held.outStep | 0;
     const b = streamed.data, bStep = streamed.step | 0, bTerm = streamed.termStep | 0;
     const bOut = streamed.outStep | 0;
     for (let at = 0; t < end; t += ${terms}) {
       ${each(rows, hold)}
       let from = j * bStep + t * bTerm | 0, to = i * aOut + j * bOut | 0;
       for (let left = stop - j | 0; left > 0; left--, from = from + bStep | 0, to = to + bOut | 0) {
         at = from;
         ${each(terms, (c) => `const y${c} = b[at]; at = at + bTerm | 0;`)}
         at = to;
         ${each(rows, add)}
       }
     }
   }`,
  );
}

/** The size of the fewest equal parts, of at most this size, that cover a length. */
const evenPart = (length: number, most: number): number =>
  Math.ceil(length / Math.ceil(length / most));

/** A symmetric product is computed on and above its diagonal, and mirrored. */
export function byPatches(
  { a, b, flipA, flipB, m, k, n }: Product,
  symmetric: boolean,
): Float64Array {
  if (m * k * n === 0) return allocate(m * n);
  const left = { data: a, length: m, step: flipA ? 1 : k, termStep: flipA ? m : 1, outStep: n };
  const right = { data: b, length: n, step: flipB ? k : 1, termStep: flipB ? 1 : n, outStep: 1 };
  const held = m <= n ? left : right;
  const streamed = m <= n ? right : left;
  const whole = k <= MOST_TERMS;
  const out = whole ? allocateToFill(m * n) : allocate(m * n);
  const rows = evenPart(held.length, MOST_ROWS);
  const terms = evenPart(k, MOST_TERMS);
  const run =
    streamed.step === 1 ? 256 : Math.max(16, Math.floor(CACHED / Math.max(k, held.length)));
  const depth = terms * Math.ceil(CACHED / terms / Math.min(run, streamed.length));
  for (let first = 0; first < k; first += streamed.step === 1 ? depth : k) {
    const end = streamed.step === 1 ? Math.min(first + depth, k) : k;
    const odd = (end - first) % terms;
    for (let start = 0; start < streamed.length; start += run) {
      const stop = Math.min(start + run, streamed.length);
      for (let i = 0; i < (symmetric ? stop : held.length); i += rows) {
        const count = Math.min(rows, held.length - i);
        const j = symmetric ? Math.max(start, i) : start;
        loopFor(count, terms, whole)(held, streamed, out, i, j, stop, first, end - odd);
        if (odd > 0) loopFor(count, odd, false)(held, streamed, out, i, j, stop, end - odd, end);
      }
    }
  }
  if (symmetric)
    for (let i = 0; i < n; i++) for (let j = 0; j < i; j++) out[i * n + j] = out[j * n + i];
  return out;
}
