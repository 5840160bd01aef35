// Sums and multiples by BLAS, whose vector instructions give the same digits in half the time. Without
// them, mini-batch backpropagation takes 10% longer, and a loop of column updates 50%.
import { AS_IS, openblas, ROW_MAJOR } from "../openblas";
import { allocateToFill, type Block, block, copyOf, sameShape } from "./block";
import { Binary } from "./elementwise";
import type { LegWriter } from "./walk";

/** A shorter array does not repay the call, and a longer one is read at the speed of memory either way. */
const suitsBlas = ({ data }: Block): boolean => data.length >= 512 && data.length <= 2 ** 19;

/** x + y, or with the sign −1, x − y. */
export class Addition extends Binary {
  constructor(
    f: Binary["f"],
    private readonly sign: 1 | -1,
  ) {
    super(f);
  }

  override of(a: Block, b: Block): Block {
    if (!suitsBlas(a) || !sameShape(a.shape, b.shape)) return super.of(a, b);
    const out = copyOf(a.data);
    openblas().daxpy(out.length, this.sign, b.data, 1, out, 1);
    return block(a.shape, out);
  }

  override get inPlace(): LegWriter {
    const plain = super.inPlace;
    return (to, start, leg, from, at, step) => {
      if (leg.length < 128 || leg.stride < 0 || step === 0) plain(to, start, leg, from, at, step);
      else
        openblas().daxpy(
          leg.length,
          this.sign,
          from.subarray(at),
          1,
          to.subarray(start),
          leg.stride,
        );
    };
  }
}

export class Multiplication extends Binary {
  override withNumber(a: Block, y: number): Block {
    // BLAS takes 0 × NaN for 0.
    if (!suitsBlas(a) || y === 0) return super.withNumber(a, y);
    const { length } = a.data;
    const out = allocateToFill(length);
    openblas().domatcopy(ROW_MAJOR, AS_IS, 1, length, y, a.data, length, out, length);
    return block(a.shape, out);
  }
}
