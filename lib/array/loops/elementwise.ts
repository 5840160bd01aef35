// The loops under every element-wise function.
import { allocateToFill, type Block, block, resultSize, sameShape, type Shape } from "./block";
import { resultShape, stretchedStrides } from "./broadcast";
import { ownCopy } from "./own-copy";

type OfOne = (x: number) => number;
type OfTwo = (x: number, y: number) => number;

// Four entries a turn share the engine's checks of the arrays. The odd ones go first: a loop that
// has not yet run when the engine compiles the function makes it compile again.

function eachEntry(f: OfOne, a: Float64Array, out: Float64Array): void {
  let i = 0;
  for (const odd = Math.min(out.length, 4 + (out.length % 4)); i < odd; i++) out[i] = f(a[i]);
  for (const length = out.length; i < length; i += 4) {
    out[i] = f(a[i]);
    out[i + 1] = f(a[i + 1]);
    out[i + 2] = f(a[i + 2]);
    out[i + 3] = f(a[i + 3]);
  }
}

function eachPair(f: OfTwo, a: Float64Array, b: Float64Array, out: Float64Array): void {
  let i = 0;
  for (const odd = Math.min(out.length, 4 + (out.length % 4)); i < odd; i++) out[i] = f(a[i], b[i]);
  for (const length = out.length; i < length; i += 4) {
    out[i] = f(a[i], b[i]);
    out[i + 1] = f(a[i + 1], b[i + 1]);
    out[i + 2] = f(a[i + 2], b[i + 2]);
    out[i + 3] = f(a[i + 3], b[i + 3]);
  }
}

function eachWith(f: OfTwo, a: Float64Array, y: number, out: Float64Array): void {
  let i = 0;
  for (const odd = Math.min(out.length, 4 + (out.length % 4)); i < odd; i++) out[i] = f(a[i], y);
  for (const length = out.length; i < length; i += 4) {
    out[i] = f(a[i], y);
    out[i + 1] = f(a[i + 1], y);
    out[i + 2] = f(a[i + 2], y);
    out[i + 3] = f(a[i + 3], y);
  }
}

/** Two inputs and their result, with how far each moves at a step along one axis. */
interface Run {
  a: Float64Array;
  b: Float64Array;
  out: Float64Array;
  aStep: number;
  bStep: number;
  outStep: number;
}

function eachInRun(f: OfTwo, run: Run, count: number, p: number, q: number, at: number): void {
  // `| 0` spares the checks for overflow.
  const { a, b, out } = run;
  const aStep = run.aStep | 0,
    bStep = run.bStep | 0,
    outStep = run.outStep | 0;
  for (const even = Math.max(count - 2, 0) & ~1; count > even; count--) {
    out[at] = f(a[p], b[q]);
    p = (p + aStep) | 0;
    q = (q + bStep) | 0;
    at = (at + outStep) | 0;
  }
  for (; count > 0; count -= 2) {
    out[at] = f(a[p], b[q]);
    out[(at + outStep) | 0] = f(a[(p + aStep) | 0], b[(q + bStep) | 0]);
    p = (p + aStep + aStep) | 0;
    q = (q + bStep + bStep) | 0;
    at = (at + outStep + outStep) | 0;
  }
}

/** A last axis shorter than this is not worth a run: the runs then follow the longest axis. */
const SHORT_AXIS = 12;
/** Such runs go in pieces of about this many results, which stay in the cache until all are filled. */
const PIECE = 2048;

function stretched(
  f: OfTwo,
  loop: typeof eachInRun,
  a: Block,
  b: Block,
  shape: Shape,
): Float64Array {
  const out = allocateToFill(resultSize(shape));
  const rank = shape.length;
  const aStrides = stretchedStrides(a.shape, rank);
  const bStrides = stretchedStrides(b.shape, rank);
  const outStrides = stretchedStrides(shape, rank);
  let along = rank - 1;
  if (shape[along] < SHORT_AXIS) {
    for (let axis = 0; axis < rank; axis++) if (shape[axis] > shape[along]) along = axis;
  }
  const run = {
    a: a.data,
    b: b.data,
    out,
    aStep: aStrides[along],
    bStep: bStrides[along],
    outStep: outStrides[along],
  };
  const piece = run.outStep > 1 ? Math.max(Math.floor(PIECE / run.outStep), 32) : shape[along];

  function fill(axis: number, count: number, p: number, q: number, at: number): void {
    if (axis === rank) return loop(f, run, count, p, q, at);
    const length = shape[axis];
    const step = axis === along ? piece : 1;
    for (let i = 0; i < length; i += step) {
      if (axis === along) count = Math.min(piece, length - i);
      fill(
        axis + 1,
        count,
        p + i * aStrides[axis],
        q + i * bStrides[axis],
        at + i * outStrides[axis],
      );
    }
  }

  fill(0, 0, 0, 0, 0);
  return out;
}

function mirrored(f: OfTwo): OfTwo {
  return (x, y) => f(y, x);
}

/** A function of one number, applied to each entry. */
export class Unary {
  private loop?: typeof eachEntry;

  constructor(
    readonly f: OfOne,
    private readonly givesMask = false,
  ) {}

  of(a: Block): Block {
    const out = allocateToFill(a.data.length);
    (this.loop ??= ownCopy(eachEntry))(this.f, a.data, out);
    return block(a.shape, out, this.givesMask);
  }
}

/** A function of two numbers, applied with broadcasting. */
export class Binary {
  private pairs?: typeof eachPair;
  private withOne?: typeof eachWith;
  private inRun?: typeof eachInRun;
  private mirror?: Binary;

  constructor(
    readonly f: OfTwo,
    private readonly givesMask: "always" | "never" | "of masks" = "never",
  ) {}

  withNumber(a: Block, y: number): Block {
    const out = allocateToFill(a.data.length);
    (this.withOne ??= ownCopy(eachWith))(this.f, a.data, y, out);
    return block(a.shape, out, this.givesMask === "always");
  }

  of(a: Block, b: Block): Block {
    const mask = this.givesMask === "always" || (a.mask && b.mask && this.givesMask === "of masks");
    if (sameShape(a.shape, b.shape)) {
      const out = allocateToFill(a.data.length);
      (this.pairs ??= ownCopy(eachPair))(this.f, a.data, b.data, out);
      return block(a.shape, out, mask);
    }
    if (b.shape.length === 0) return block(a.shape, this.withNumber(a, b.data[0]).data, mask);
    if (a.shape.length === 0) {
      return (this.mirror ??= new Binary(ownCopy(mirrored)(this.f), this.givesMask)).of(b, a);
    }
    const shape = resultShape(a.shape, b.shape);
    return block(shape, stretched(this.f, (this.inRun ??= ownCopy(eachInRun)), a, b, shape), mask);
  }
}
