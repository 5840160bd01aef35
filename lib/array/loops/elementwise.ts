// The loops under every element-wise function.
import { allocateToFill, type Block, block, resultSize, sameShape, type Shape } from "./block";
import { resultShape, stretchedStrides } from "./broadcast";
import { ownCopy } from "./own-copy";

type OfOne = (x: number) => number;
type OfTwo = (x: number, y: number) => number;

function eachEntry(f: OfOne, a: Float64Array, out: Float64Array): void {
  for (let i = 0; i < out.length; i++) out[i] = f(a[i]);
}

function eachPair(f: OfTwo, a: Float64Array, b: Float64Array, out: Float64Array): void {
  const length = out.length;
  let i = 0;
  for (; i < length - 3; i += 4) {
    out[i] = f(a[i], b[i]);
    out[i + 1] = f(a[i + 1], b[i + 1]);
    out[i + 2] = f(a[i + 2], b[i + 2]);
    out[i + 3] = f(a[i + 3], b[i + 3]);
  }
  for (; i < length; i++) out[i] = f(a[i], b[i]);
}

function eachWith(f: OfTwo, a: Float64Array, y: number, out: Float64Array): void {
  const length = out.length;
  let i = 0;
  for (; i < length - 3; i += 4) {
    out[i] = f(a[i], y);
    out[i + 1] = f(a[i + 1], y);
    out[i + 2] = f(a[i + 2], y);
    out[i + 3] = f(a[i + 3], y);
  }
  for (; i < length; i++) out[i] = f(a[i], y);
}

/** Two inputs stretched to one shape, of two axes or more. */
interface Grid {
  a: Float64Array;
  b: Float64Array;
  out: Float64Array;
  shape: Shape;
  aStrides: number[];
  bStrides: number[];
}

/** Fills the part of the result that starts at `at`, from `axis` on, and gives where it ends. */
function eachStretched(
  f: OfTwo,
  grid: Grid,
  axis: number,
  i: number,
  j: number,
  at: number,
): number {
  const { a, b, out, shape, aStrides, bStrides } = grid;
  const rows = shape[axis];
  const aRow = aStrides[axis];
  const bRow = bStrides[axis];
  if (axis < shape.length - 2) {
    for (let row = 0; row < rows; row++, i += aRow, j += bRow) {
      at = eachStretched(f, grid, axis + 1, i, j, at);
    }
    return at;
  }
  const cols = shape[axis + 1];
  const aStep = aStrides[axis + 1];
  const bStep = bStrides[axis + 1];
  for (let row = 0; row < rows; row++, i += aRow, j += bRow) {
    // `| 0` spares the checks for overflow.
    for (
      let p = i, q = j, end = at + cols;
      at < end;
      at++, p = (p + aStep) | 0, q = (q + bStep) | 0
    ) {
      out[at] = f(a[p], b[q]);
    }
  }
  return at;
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
  private stretched?: typeof eachStretched;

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
    const shape = resultShape(a.shape, b.shape);
    const out = allocateToFill(resultSize(shape));
    const rank = Math.max(shape.length, 2);
    const grid: Grid = {
      a: a.data,
      b: b.data,
      out,
      shape: shape.length < rank ? [1, shape[0]] : shape,
      aStrides: stretchedStrides(a.shape, rank),
      bStrides: stretchedStrides(b.shape, rank),
    };
    (this.stretched ??= ownCopy(eachStretched))(this.f, grid, 0, 0, 0, 0);
    return block(shape, out, mask);
  }
}
