// The loops under every element-wise function.
import {
  allocateToFill,
  type Block,
  block,
  resultSize,
  sameShape,
  type Shape,
  sizeOf,
} from "./block";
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

/** An axis of the result, and how far each input and the result move at a step along it. */
interface Axis {
  length: number;
  a: number;
  b: number;
  out: number;
}

/** The two axes that one call of the loop covers: runs `along` one, side by side `across` the other. */
interface Plane {
  a: Float64Array;
  b: Float64Array;
  out: Float64Array;
  along: Axis;
  across: Axis;
}

function eachInPlane(f: OfTwo, plane: Plane, count: number, i: number, j: number, k: number): void {
  const { a, b, out, along, across } = plane;
  // `| 0` spares the checks for overflow.
  const aStep = along.a | 0,
    bStep = along.b | 0,
    step = along.out | 0;
  const fours = Math.max(count - 1, 0) & ~3;
  for (let run = across.length; run > 0; run--, i += across.a, j += across.b, k += across.out) {
    let p = i | 0,
      q = j | 0,
      at = k | 0,
      left = count | 0;
    for (; left > fours; left--, p = (p + aStep) | 0, q = (q + bStep) | 0, at = (at + step) | 0) {
      out[at] = f(a[p], b[q]);
    }
    for (; left > 0; left -= 4, p = (p + aStep) | 0, q = (q + bStep) | 0, at = (at + step) | 0) {
      out[at] = f(a[p], b[q]);
      out[(at = (at + step) | 0)] = f(a[(p = (p + aStep) | 0)], b[(q = (q + bStep) | 0)]);
      out[(at = (at + step) | 0)] = f(a[(p = (p + aStep) | 0)], b[(q = (q + bStep) | 0)]);
      out[(at = (at + step) | 0)] = f(a[(p = (p + aStep) | 0)], b[(q = (q + bStep) | 0)]);
    }
  }
}

/** A last axis shorter than this is not worth a run: the runs then follow the longest axis. */
const SHORT_AXIS = 24;
/** Such runs go in pieces of about this many results, which stay in the cache until all are filled. */
const PIECE = 2048;
const NO_AXIS: Axis = { length: 1, a: 0, b: 0, out: 0 };

function stretched(
  f: OfTwo,
  loop: typeof eachInPlane,
  a: Block,
  b: Block,
  shape: Shape,
): Float64Array {
  const out = allocateToFill(resultSize(shape));
  const [aStrides, bStrides] = [
    stretchedStrides(a.shape, shape.length),
    stretchedStrides(b.shape, shape.length),
  ];
  const axes = shape.map((length, i): Axis => ({
    length,
    a: aStrides[i],
    b: bStrides[i],
    out: sizeOf(shape, i + 1),
  }));
  let along = axes[axes.length - 1];
  if (along.length < SHORT_AXIS)
    for (const axis of axes) if (axis.length > along.length) along = axis;
  const across = axes.findLast((axis) => axis !== along) ?? NO_AXIS;
  const plane = { a: a.data, b: b.data, out, along, across };
  const piece = along.out > 1 ? Math.max(Math.floor(PIECE / along.out), 32) : along.length;

  function fill(depth: number, count: number, i: number, j: number, k: number): void {
    if (depth === axes.length) return loop(f, plane, count, i, j, k);
    const axis = axes[depth];
    if (axis === across) return fill(depth + 1, count, i, j, k);
    for (let at = 0; at < axis.length; at += axis === along ? piece : 1) {
      if (axis === along) count = Math.min(piece, axis.length - at);
      fill(depth + 1, count, i + at * axis.a, j + at * axis.b, k + at * axis.out);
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
  private inPlane?: typeof eachInPlane;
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
    return block(
      shape,
      stretched(this.f, (this.inPlane ??= ownCopy(eachInPlane)), a, b, shape),
      mask,
    );
  }
}
