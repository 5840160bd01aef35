import type { Scalar } from "./data";

type Ends = { vmin?: Scalar | null; vmax?: Scalar | null };

/** The values at the two ends of a colour map, and whether it runs logarithmically between them. */
export class Norm {
  readonly vmin?: number;
  readonly vmax?: number;

  /** @internal */
  constructor(
    readonly log: boolean,
    first?: Scalar | null | Ends,
    second?: Scalar | null,
  ) {
    const isEnd = typeof first === "number" || !first || "item" in first;
    const { vmin, vmax } = isEnd ? { vmin: first, vmax: second } : first;
    [this.vmin, this.vmax] = [vmin, vmax].map((end) =>
      typeof end === "number" ? end : end?.item(),
    );
  }

  /** How far a value is from `vmin` to `vmax`, as a fraction to pass to a colour map. */
  fraction(value: number): number {
    if (this.vmin === undefined || this.vmax === undefined)
      throw new RangeError("fraction: give the norm both vmin and vmax.");
    const [at, low, high] = [value, this.vmin, this.vmax].map(this.log ? Math.log : Number);
    return low === high ? 0 : (at - low) / (high - low);
  }
}

export const norms = {
  /** For the option `norm`: colours that run evenly from `vmin` to `vmax`. */
  Normalize: (vmin?: Scalar | null | Ends, vmax?: Scalar | null): Norm =>
    new Norm(false, vmin, vmax),
  /** For the option `norm`: colours on a logarithmic scale. */
  LogNorm: (vmin?: Scalar | null | Ends, vmax?: Scalar | null): Norm => new Norm(true, vmin, vmax),
};

export function isLogNorm(norm?: string | Norm): boolean {
  return norm instanceof Norm ? norm.log : norm === "log";
}
