// np.linalg's functions take a stack of matrices too: an array whose last two axes are the matrix's.
import {
  allocateToFill,
  type Block,
  block,
  resultSize,
  type Shape,
  shapeText,
  sizeOf,
} from "../loops/block";
import { broadcastShapes, broadcastTo } from "../loops/broadcast";
import { NDArray } from "../ndarray";

/** The results of `work` for each matrix, stacked as the inputs are. Several inputs' stacks broadcast. */
export function forEachMatrix(
  caller: string,
  inputs: Block[],
  work: (caller: string, ...matrices: Block[]) => Block[],
): NDArray[] {
  if (inputs.every(({ shape }) => shape.length <= 2)) {
    return work(caller, ...inputs).map((result) => new NDArray(result));
  }
  const stack = inputs.reduce<Shape>(
    (all, { shape }) => broadcastShapes(all, shape.slice(0, -2)),
    [],
  );
  if (sizeOf(stack) === 0)
    throw new RangeError(`${caller}: the stack of ${shapeText(stack)} matrices is empty.`);
  const shapes = inputs.map(({ shape }) => shape.slice(-2));
  const stretched = inputs.map((input, k) => broadcastTo(input, [...stack, ...shapes[k]]).data);
  const stacked: Block[] = [];
  for (let i = 0; i < sizeOf(stack); i++) {
    const matrices = shapes.map((shape, k) =>
      block(shape, stretched[k].subarray(i * sizeOf(shape), (i + 1) * sizeOf(shape))),
    );
    work(`${caller}, matrix ${i}`, ...matrices).forEach(({ shape, data }, k) => {
      stacked[k] ??= block([...stack, ...shape], allocateToFill(resultSize([...stack, ...shape])));
      stacked[k].data.set(data, i * data.length);
    });
  }
  return stacked.map((result) => new NDArray(result));
}
