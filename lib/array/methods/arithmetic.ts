import { type ArrayInput, read } from "../convert";
import { type Block, shapeText } from "../loops/block";
import type { Binary } from "../loops/elementwise";
import * as operations from "../loops/operations";
import { dotOf, matmul } from "../loops/product";
import type { NDArray } from "../ndarray";
import { Stored } from "../stored";

/** The methods that stand for NumPy's operators. */
export abstract class Arithmetic extends Stored {
  /** @internal */
  protected abstract made(entries: Block): NDArray;

  private combined(operation: Binary, other: ArrayInput): NDArray {
    const a = this.block;
    return this.made(
      typeof other === "number" ? operation.withNumber(a, other) : operation.of(a, read(other)),
    );
  }

  /** a + b, entry by entry, with broadcasting. */
  add(other: ArrayInput): NDArray {
    return this.combined(operations.add, other);
  }

  /** a − b, entry by entry. */
  sub(other: ArrayInput): NDArray {
    return this.combined(operations.sub, other);
  }

  /** a × b, entry by entry. The matrix product is `matmul`. */
  mul(other: ArrayInput): NDArray {
    return this.combined(operations.mul, other);
  }

  /** a / b, entry by entry. */
  div(other: ArrayInput): NDArray {
    return this.combined(operations.div, other);
  }

  /** The remainder of a / b, with the sign of b, as in Python. */
  mod(other: ArrayInput): NDArray {
    return this.combined(operations.mod, other);
  }

  /** Each entry to a power. */
  pow(power: ArrayInput): NDArray {
    if (power === 2) return this.made(operations.square.of(this.block));
    if (power === 0.5) return this.made(operations.sqrt.of(this.block));
    return this.combined(operations.pow, power);
  }

  /** −a. */
  neg(): NDArray {
    return this.made(operations.neg.of(this.block));
  }

  /** The mask of a > b. */
  gt(other: ArrayInput): NDArray {
    return this.combined(operations.gt, other);
  }

  /** The mask of a ≥ b. */
  ge(other: ArrayInput): NDArray {
    return this.combined(operations.ge, other);
  }

  /** The mask of a < b. */
  lt(other: ArrayInput): NDArray {
    return this.combined(operations.lt, other);
  }

  /** The mask of a ≤ b. */
  le(other: ArrayInput): NDArray {
    return this.combined(operations.le, other);
  }

  /** The mask of a = b. */
  eq(other: ArrayInput): NDArray {
    return this.combined(operations.eq, other);
  }

  /** The mask of a ≠ b. */
  ne(other: ArrayInput): NDArray {
    return this.combined(operations.ne, other);
  }

  /** The mask of where both hold. */
  and(other: ArrayInput): NDArray {
    return this.combined(operations.and, other);
  }

  /** The mask of where either holds. */
  or(other: ArrayInput): NDArray {
    return this.combined(operations.or, other);
  }

  /** The mask of where this one does not hold. */
  not(): NDArray {
    return this.made(operations.not.of(this.block));
  }

  /** The matrix product, NumPy's `a @ b`. It is always an array. */
  matmul(other: ArrayInput): NDArray {
    const flipped = other instanceof Stored && other.flipped;
    const right = flipped ? other.unflipped : read(other);
    return this.made(matmul(this.unflipped, right, this.flipped, flipped));
  }

  /** The dot product of two vectors, as a number. For matrices, write `matmul`. */
  dot(other: ArrayInput): number {
    const a = this.block;
    const b = read(other);
    if (a.shape.length === 1 && b.shape.length === 1 && a.shape[0] === b.shape[0])
      return dotOf(a.data, b.data);
    throw new RangeError(
      `dot needs two vectors of one length, not ${shapeText(a.shape)} and ${shapeText(b.shape)}. ` +
        "For a product with a matrix, write a.matmul(b).",
    );
  }
}
