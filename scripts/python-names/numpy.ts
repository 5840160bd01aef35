// The names of NumPy.
import type { Names } from "./entry";

export const NUMPY: Names = {
  entries: [
    ["numpy.pi", "Math.PI", "float"],
    ["numpy.eye(N: int, M?: int)", "np.eye($N, $M)", "float matrix"],
    ["numpy.zeros_like(a: arraylike)", "np.zerosLike($a)", "array"],
    ["array.tolist(self: vector)", "$self.toArray()", "list<number>"],
  ],
};
