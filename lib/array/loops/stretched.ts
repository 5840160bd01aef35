// A function of two arrays whose shapes differ. The last axis is often a few entries long, too short
// for a loop of its own, so the loop comes from a template in which that axis is written out. With one
// plain loop for all strides, k-means by broadcasting takes 45% longer, and EM 17%.
import { allocateToFill, type Block, resultSize, type Shape } from "./block";
import { stretchedStrides } from "./broadcast";
import { compiled } from "./own-copy";

/** An axis of the result, and how far each input moves at a step along it. */
interface Axis {
  length: number;
  a: number;
  b: number;
}

/** Fills the result's last three axes from `at` on, given where the inputs start, and says where it ended. */
export type Loop = (
  f: (x: number, y: number) => number,
  a: Float64Array,
  b: Float64Array,
  out: Float64Array,
  axes: Axis[],
  i: number,
  j: number,
  at: number,
) => number;

/** The engine would not inline many more calls than this. */
const WRITTEN_OUT = 8;
/**
 * A row this long gets a call of its own, since the engine optimises a loop poorly in the middle of one
 * long call. That saves kernel ridge regression 10%.
 */
const LONG_ROW = 256;
const UNIT: Axis = { length: 1, a: 0, b: 0 };

/** Along the last axis, each input moves by 1 or not at all. */
function writeLoop({ length, a, b }: Axis): Loop {
  const entries = (count: number): string =>
    Array.from(
      { length: count },
      (_, k) => `out[at + ${k} | 0] = f(a[p + ${k * a} | 0], b[q + ${k * b} | 0]);`,
    ).join("\n") + `at = at + ${count} | 0; p = p + ${count * a} | 0; q = q + ${count * b} | 0;`;
  const row =
    length <= WRITTEN_OUT
      ? entries(length)
      : `for (let left = odd; left > 0; left--) { ${entries(1)} }
         for (let left = fours; left > 0; left--) { ${entries(4)} }`;
  return compiled<Loop>(
    `function (f, a, b, out, axes, i, j, at) {
       const last = axes[axes.length - 1], rows = axes[axes.length - 2], planes = axes[axes.length - 3];
       const fours = last.length - 1 >> 2, odd = last.length - 4 * fours | 0;
       const count = rows.length | 0, aStep = rows.a | 0, bStep = rows.b | 0;
       at |= 0;
       for (let plane = 0, end = planes.length; plane < end; plane++) {
         let u = i + plane * planes.a | 0, v = j + plane * planes.b | 0;
         for (let row = 0; row < count; row++, u = u + aStep | 0, v = v + bStep | 0) {
           let p = u, q = v;
           ${row}
         }
       }
       return at;
     }`,
  );
}

/** The axes that are longer than 1, and at least three. Neighbours that both inputs cross evenly are joined. */
function axesFor(a: Shape, b: Shape, shape: Shape): Axis[] {
  const [aStrides, bStrides] = [
    stretchedStrides(a, shape.length),
    stretchedStrides(b, shape.length),
  ];
  const axes: Axis[] = [];
  for (let k = 0; k < shape.length; k++) {
    if (shape[k] === 1) continue;
    const axis = { length: shape[k], a: aStrides[k], b: bStrides[k] };
    const outer = axes.at(-1);
    if (outer && outer.a === axis.a * axis.length && outer.b === axis.b * axis.length)
      axis.length *= axes.pop()!.length;
    axes.push(axis);
  }
  if (axes.length > 0 && axes[axes.length - 1].length >= LONG_ROW) axes.splice(-1, 0, UNIT, UNIT);
  while (axes.length < 3) axes.unshift(UNIT);
  return axes;
}

/** `loops` are those written for this function so far: the engine inlines only one function in each. */
export function stretched(
  f: Parameters<Loop>[0],
  loops: Loop[],
  a: Block,
  b: Block,
  shape: Shape,
): Float64Array {
  const out = allocateToFill(resultSize(shape));
  if (out.length === 0) return out;
  const axes = axesFor(a.shape, b.shape, shape);
  const last = axes[axes.length - 1];
  const kind = 4 * Math.min(last.length, WRITTEN_OUT + 1) + 2 * last.a + last.b;
  const loop = (loops[kind] ??= writeLoop(last));

  function fill(depth: number, i: number, j: number, at: number): number {
    if (depth === axes.length - 3) return loop(f, a.data, b.data, out, axes, i, j, at);
    const axis = axes[depth];
    for (let k = 0; k < axis.length; k++) at = fill(depth + 1, i + k * axis.a, j + k * axis.b, at);
    return at;
  }

  fill(0, 0, 0, 0);
  return out;
}
