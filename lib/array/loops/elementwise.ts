// The loops under every element-wise function.
import { allocateToFill, type Block, block, sameShape } from "./block";
import { resultShape } from "./broadcast";
import { ownCopy } from "./own-copy";
import { type Loop, stretched } from "./stretched";
import type { LegWriter } from "./walk";

type OfOne = (x: number) => number;
type OfTwo = (x: number, y: number) => number;

// Four entries a turn share the engine's checks of the arrays: k-means by broadcasting takes 12% longer
// without. The odd ones go first, as a loop that has not yet run makes the engine compile again.

const oddOnes = ({ length }: Float64Array): number => Math.min(length, 4 + (length % 4));

function eachEntry(f: OfOne, a: Float64Array, out: Float64Array, singly: number): void {
  let i = 0;
  for (; i < singly; i++) out[i] = f(a[i]);
  for (const length = out.length; i < length; i += 4) {
    out[i] = f(a[i]);
    out[i + 1] = f(a[i + 1]);
    out[i + 2] = f(a[i + 2]);
    out[i + 3] = f(a[i + 3]);
  }
}

function eachPair(
  f: OfTwo,
  a: Float64Array,
  b: Float64Array,
  out: Float64Array,
  singly: number,
): void {
  let i = 0;
  for (; i < singly; i++) out[i] = f(a[i], b[i]);
  for (const length = out.length; i < length; i += 4) {
    out[i] = f(a[i], b[i]);
    out[i + 1] = f(a[i + 1], b[i + 1]);
    out[i + 2] = f(a[i + 2], b[i + 2]);
    out[i + 3] = f(a[i + 3], b[i + 3]);
  }
}

function eachWith(f: OfTwo, a: Float64Array, y: number, out: Float64Array, singly: number): void {
  let i = 0;
  for (; i < singly; i++) out[i] = f(a[i], y);
  for (const length = out.length; i < length; i += 4) {
    out[i] = f(a[i], y);
    out[i + 1] = f(a[i + 1], y);
    out[i + 2] = f(a[i + 2], y);
    out[i + 3] = f(a[i + 3], y);
  }
}

function updater(f: OfTwo): LegWriter {
  return (to, start, { length, stride }, from, at, step) => {
    for (let i = 0; i < length; i++, at += step, start += stride)
      to[start] = f(to[start], from[at]);
  };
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
    (this.loop ??= ownCopy(eachEntry))(this.f, a.data, out, oddOnes(out));
    return block(a.shape, out, this.givesMask);
  }
}

/** A function of two numbers, applied with broadcasting. */
export class Binary {
  private pairs?: typeof eachPair;
  private withOne?: typeof eachWith;
  private readonly stretchers: Loop[] = [];
  private mirror?: Binary;
  /** How many entries are taken one at a time. */
  private singly = oddOnes;

  constructor(
    readonly f: OfTwo,
    private readonly givesMask: "always" | "never" | "of masks" = "never",
    private update?: LegWriter,
  ) {}

  /** For a function too long for the engine to inline four times. A logistic loss takes a third longer without. */
  static long(f: OfTwo): Binary {
    const operation = new Binary(f);
    operation.singly = ({ length }) => length;
    return operation;
  }

  /** Replaces each entry x along a leg of equal strides by f(x, value). */
  get inPlace(): LegWriter {
    return (this.update ??= ownCopy(updater)(this.f));
  }

  withNumber(a: Block, y: number): Block {
    const out = allocateToFill(a.data.length);
    (this.withOne ??= ownCopy(eachWith))(this.f, a.data, y, out, this.singly(out));
    return block(a.shape, out, this.givesMask === "always");
  }

  of(a: Block, b: Block): Block {
    const mask = this.givesMask === "always" || (a.mask && b.mask && this.givesMask === "of masks");
    if (sameShape(a.shape, b.shape)) {
      const out = allocateToFill(a.data.length);
      (this.pairs ??= ownCopy(eachPair))(this.f, a.data, b.data, out, this.singly(out));
      return block(a.shape, out, mask);
    }
    if (b.shape.length === 0) return block(a.shape, this.withNumber(a, b.data[0]).data, mask);
    if (a.shape.length === 0) {
      this.mirror ??= new Binary(ownCopy(mirrored)(this.f), this.givesMask);
      this.mirror.singly = this.singly;
      return this.mirror.of(b, a);
    }
    const shape = resultShape(a.shape, b.shape);
    return block(shape, stretched(this.f, this.stretchers, a, b, shape), mask);
  }
}
