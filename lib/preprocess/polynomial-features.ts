import { Matrix } from "../array/matrix";
import { boolean, integerFrom } from "../core/options";
import { BaseTransformer } from "../models/base";

export interface PolynomialOptions {
  /** Default: 2. */
  degree?: number;
  /** Whether the first column is all ones. Default: true. */
  includeBias?: boolean;
  /** Whether to leave out the terms with a power, such as a² and a²b. Default: false. */
  interactionOnly?: boolean;
}

const MAX_FEATURES = 1_000_000;

/** Term k is the earlier term parents[k] times the column factors[k]. Term 0 is the constant. */
interface Terms {
  parents: Int32Array;
  factors: Int32Array;
}

/**
 * Every product of the columns up to a degree: a and b give 1, a, b, a², ab, b².
 * @example new PolynomialFeatures({ degree: 2 }).fitTransform([[2, 3]]) // [[1, 2, 3, 4, 6, 9]]
 */
export class PolynomialFeatures extends BaseTransformer<PolynomialOptions, Terms> {
  constructor(options: PolynomialOptions = {}) {
    super(options, { degree: integerFrom(0), includeBias: boolean, interactionOnly: boolean });
  }

  private get firstTerm(): number {
    return Number(this.options.includeBias === false);
  }

  protected learn({ cols }: Matrix): Terms {
    const { degree = 2, interactionOnly = false } = this.options;
    const [parents, factors, degrees] = [[0], [0], [0]];
    for (let k = 0; k < parents.length && degrees[k] < degree; k++) {
      for (let j = factors[k] + Number(interactionOnly && k > 0); j < cols; j++) {
        parents.push(k);
        factors.push(j);
        degrees.push(degrees[k] + 1);
      }
      if (parents.length > MAX_FEATURES) {
        throw new RangeError(
          `${this.name}: degree ${degree} in ${cols} columns is past the limit of ${MAX_FEATURES} features.`,
        );
      }
    }
    return { parents: Int32Array.from(parents), factors: Int32Array.from(factors) };
  }

  protected apply({ rows, cols, data }: Matrix): Matrix {
    const { parents, factors } = this.state;
    const { firstTerm } = this;
    const result = Matrix.zeros(rows, parents.length - firstTerm);
    const products = result.data;
    const terms = new Float64Array(parents.length).fill(1);
    for (let i = 0, at = 0; i < rows; i++) {
      if (firstTerm === 0) products[at++] = 1;
      for (let k = 1; k < terms.length; k++) {
        products[at++] = terms[k] = terms[parents[k]] * data[i * cols + factors[k]];
      }
    }
    return result;
  }

  protected override rename(inputs: string[]): string[] {
    const { parents, factors } = this.state;
    const names = Array.from(parents, (_, term) => {
      const powers = new Map<string, number>();
      for (let k = term; k > 0; k = parents[k]) {
        powers.set(inputs[factors[k]], (powers.get(inputs[factors[k]]) ?? 0) + 1);
      }
      const parts = [...powers].map(([name, power]) => (power > 1 ? `${name}^${power}` : name));
      return parts.reverse().join(" ") || "1";
    });
    return names.slice(this.firstTerm);
  }

  protected override facts(): Record<string, unknown> {
    return { features: this.features };
  }
}
