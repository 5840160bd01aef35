// NumPy's rule for combining shapes: line up the last axes, and stretch each length of 1.
import { type Block, sameShape, type Shape, shapeText } from "./block";
import { gather, type Leg } from "./walk";

export function broadcastShapes(a: Shape, b: Shape): Shape {
  const long = a.length >= b.length ? a : b;
  const short = a.length >= b.length ? b : a;
  const shape = long.slice();
  for (let i = 0, axis = long.length - short.length; i < short.length; i++, axis++) {
    if (shape[axis] === 1) shape[axis] = short[i];
    else if (short[i] !== 1 && short[i] !== shape[axis]) throw mismatch(a, b);
  }
  return shape;
}

function mismatch(a: Shape, b: Shape): Error {
  const perRow = a.length + b.length === 3 && a.length * b.length > 0 && a[0] === b[0];
  return new RangeError(
    `The shapes ${shapeText(a)} and ${shapeText(b)} do not broadcast: counting from the last ` +
      `axis, each pair of lengths must be equal or hold a 1.` +
      (perRow ? " For one number a row, write v.reshape(-1, 1), or use { keepdims: true }." : ""),
  );
}

/** The shape of an element-wise result. It refuses the commonest mistake that NumPy lets through. */
export function resultShape(a: Shape, b: Shape): Shape {
  const column = a.length === 2 ? a : b;
  const vector = a.length === 2 ? b : a;
  const n = vector[0];
  if (column.length === 2 && vector.length === 1 && column[1] === 1 && column[0] === n && n > 1) {
    throw new RangeError(
      `A column (${n} × 1) with a vector (${n}) would give ${n} × ${n}. To pair their entries, ` +
        `write column.ravel(). For all ${n} × ${n} pairs, write vector.reshape(1, -1).`,
    );
  }
  return broadcastShapes(a, b);
}

/** How far apart the entries lie along each of `rank` axes: 0 where the shape is stretched. */
export function stretchedStrides(shape: Shape, rank: number): number[] {
  const strides = new Array<number>(rank);
  for (let axis = rank - 1, own = shape.length - 1, stride = 1; axis >= 0; axis--, own--) {
    const length = own < 0 ? 1 : shape[own];
    strides[axis] = length === 1 ? 0 : stride;
    stride *= length;
  }
  return strides;
}

/** The block stretched to a shape. It is the block itself if it has that shape. */
export function broadcastTo(a: Block, shape: Shape): Block {
  if (sameShape(a.shape, shape)) return a;
  if (!sameShape(broadcastShapes(a.shape, shape), shape)) {
    throw new RangeError(`The shape ${shapeText(a.shape)} does not fit into ${shapeText(shape)}.`);
  }
  const strides = stretchedStrides(a.shape, shape.length);
  const legs = shape.map((length, axis): Leg => ({ length, stride: strides[axis], offsets: null }));
  return gather(a, { shape, start: 0, legs });
}
