// How an array holds its entries. Every result behaves as a copy, but `reshape` and `T` put off
// making it: they borrow their source's entries until either side might change. So `X.T.matmul(r)`
// copies nothing.
import { type Block, block, copyOf, type Shape } from "./loops/block";
import { transposed } from "./loops/walk";

/** Entries that other arrays read. Before its owner changes them, it leaves a copy here. */
interface Loan {
  data: Float64Array;
}

interface Borrowed {
  readonly loan: Loan;
  /** The shape in which the loan's entries are stored. */
  readonly shape: Shape;
  readonly mask: boolean;
  /** Whether the array is the transpose of that matrix. */
  readonly flipped: boolean;
}

export class Stored {
  private own: Block | null;
  private borrowed: Borrowed | null;
  #lent: Loan | null = null;

  /** @internal */
  constructor(own: Block | null, borrowed: Borrowed | null = null) {
    if (!borrowed && !own?.data) throw new TypeError("To make an array, write np.array(values).");
    this.own = own;
    this.borrowed = borrowed;
  }

  /** @internal The entries, for reading at once: neither write to them nor keep them. */
  get block(): Block {
    return this.own ?? (this.flipped ? this.writable : this.unflipped);
  }

  /** @internal Whether the array is the transpose of `unflipped`, rather than equal to it. */
  get flipped(): boolean {
    return this.borrowed !== null && this.borrowed.flipped;
  }

  /** @internal */
  get unflipped(): Block {
    if (this.own) return this.own;
    const { shape, loan, mask } = this.borrowed!;
    return block(shape, loan.data, mask);
  }

  /** @internal The entries, which no other array reads. They stay in this place from now on. */
  get writable(): Block {
    if (this.#lent) {
      this.#lent.data = copyOf(this.#lent.data);
      this.#lent = null;
    }
    if (this.own) return this.own;
    const source = this.unflipped;
    this.own = this.flipped
      ? transposed(source)
      : block(source.shape, copyOf(source.data), source.mask);
    this.borrowed = null;
    return this.own;
  }

  /** @internal The shape, not copied. */
  get lengths(): Shape {
    if (this.own) return this.own.shape;
    const { shape, flipped } = this.borrowed!;
    return flipped ? [shape[1], shape[0]] : shape;
  }

  /** @internal What another array needs to read these entries in a shape, or as its transpose. */
  protected lend(shape: Shape, flipped: boolean): Borrowed {
    const { data, mask } = this.block;
    return { loan: this.borrowed?.loan ?? (this.#lent ??= { data }), shape, mask, flipped };
  }

  /** The length of each axis. */
  get shape(): number[] {
    return this.lengths.slice();
  }

  /** The entries, row after row. */
  get data(): Float64Array {
    return this.writable.data;
  }
}
