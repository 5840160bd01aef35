import { checkOptions } from "../core/options";
import {
  type AnyLabel,
  encodeLabels,
  fitted,
  type Label,
  toList,
  type Values,
} from "../models/input";

/**
 * Numbers the labels from 0, in ascending order. Models take text labels as they are, so this is
 * needed only where your own code wants numbers. For the columns of X, use `OrdinalEncoder`.
 * @example new LabelEncoder().fitTransform(["dog", "cat", "dog"]) // [1, 0, 1]
 */
export class LabelEncoder<L extends Label = AnyLabel> {
  private learned?: L[];

  constructor(options: Record<string, never> = {}) {
    checkOptions("LabelEncoder", options, {});
  }

  /** The distinct labels. A label's number is its index here. */
  get classes(): L[] {
    return [...fitted("LabelEncoder", this.learned)];
  }

  fit(y: Values<L>): this {
    if (arguments.length > 1) {
      throw new TypeError("LabelEncoder: it encodes y alone. For X, use new OrdinalEncoder().");
    }
    this.learned = encodeLabels("LabelEncoder", y).classes;
    return this;
  }

  /** Returns each label's number. A label that `fit` did not see is an error. */
  transform(y: Values<L>): number[] {
    const numbers = new Map(this.classes.map((label, k) => [label, k]));
    return Array.from(toList("LabelEncoder", y), (label) => {
      if (numbers.has(label)) return numbers.get(label)!;
      throw new RangeError(`LabelEncoder: fit did not see the label ${JSON.stringify(label)}.`);
    });
  }

  fitTransform(y: Values<L>): number[] {
    return this.fit(y).transform(y);
  }

  /** Returns the label that each number stands for. */
  inverseTransform(numbers: Values<number>): L[] {
    const { classes } = this;
    return Array.from(toList("LabelEncoder", numbers), (k) => {
      if (Number.isInteger(k) && k in classes) return classes[k];
      throw new RangeError(`LabelEncoder: ${k} is not a number from 0 to ${classes.length - 1}.`);
    });
  }
}
