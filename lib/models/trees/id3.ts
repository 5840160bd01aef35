// ID3: a tree on categorical attributes, with one branch for each value, chosen by information gain.
import { type AnyLabel, encodeLabels, fitted, type Label } from "../input";
import { argmax, range } from "../../array/vector";
import { checkOptions, listOf, text } from "../../core/options";
import { impurityDecrease } from "./criteria";

/** One example: a value for each attribute. */
export type Example = Readonly<Record<string, Label>>;

export interface CategoricalNode<L = AnyLabel> {
  /** The answer at a leaf, and at an inner node for a value that has no branch. */
  label?: L;
  /** Absent at a leaf. */
  attribute?: string;
  branches?: Record<string, CategoricalNode<L>>;
  /** In a fitted tree: the training examples of each class, and the gain of each candidate. */
  counts?: number[];
  gains?: Record<string, number>;
}

/** Gains closer than this are a tie, which the earlier attribute wins. */
const TIE = 1e-12;

function valueOf(example: Example, attribute: string, row: number): string {
  const value = example?.[attribute];
  if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value))
    return String(value);
  throw new RangeError(`ID3: row ${row} has no value for "${attribute}".`);
}

/** The answers of a tree, whether fitted or written by hand. */
export function classify<L>(root: CategoricalNode<L>, examples: readonly Example[]): L[] {
  return examples.map((example, row) => {
    let node = root;
    while (node.attribute !== undefined) {
      const value = valueOf(example, node.attribute, row);
      if (!node.branches || !Object.hasOwn(node.branches, value)) break;
      node = node.branches[value];
    }
    if (node.label !== undefined) return node.label;
    throw new RangeError(`classify: the tree has no answer for ${JSON.stringify(example)}.`);
  });
}

export class ID3<L extends Label = AnyLabel> {
  private result?: { root: CategoricalNode<L>; classes: L[] };

  /** By default the attributes are all the keys of the first example. */
  constructor(private readonly options: { attributes?: readonly string[] } = {}) {
    checkOptions("ID3", options, { attributes: listOf(text) });
  }

  get root(): CategoricalNode<L> {
    return fitted("ID3", this.result).root;
  }

  get classes(): L[] {
    return [...fitted("ID3", this.result).classes];
  }

  fit(examples: readonly Example[], y: ArrayLike<L>): this {
    if (!Array.isArray(examples) || examples.length === 0) {
      throw new RangeError("ID3: the examples must be an array of objects, and not an empty one.");
    }
    const { classes, codes } = encodeLabels("ID3", y, examples.length);

    function countClasses(rows: number[]): number[] {
      const counts = classes.map(() => 0);
      for (const row of rows) counts[codes[row]]++;
      return counts;
    }

    function grow(rows: number[], attributes: readonly string[]): CategoricalNode<L> {
      const counts = countClasses(rows);
      const leaf = { label: classes[argmax(counts)], counts };
      const candidates = attributes
        .map((attribute) => ({
          attribute,
          groups: [...Map.groupBy(rows, (row) => valueOf(examples[row], attribute, row))],
        }))
        .filter(({ groups }) => groups.length > 1);
      if (counts.includes(rows.length) || candidates.length === 0) return leaf;

      const gains = candidates.map(({ groups }) =>
        impurityDecrease(
          "entropy",
          groups.map(([, group]) => countClasses(group)),
        ),
      );
      const most = gains[argmax(gains)];
      const { attribute, groups } = candidates[gains.findIndex((gain) => gain >= most - TIE)];
      const rest = attributes.filter((other) => other !== attribute);
      return {
        ...leaf,
        attribute,
        gains: Object.fromEntries(
          candidates.map((candidate, k) => [candidate.attribute, gains[k]]),
        ),
        branches: Object.fromEntries(groups.map(([value, group]) => [value, grow(group, rest)])),
      };
    }

    const root = grow(range(examples.length), this.options.attributes ?? Object.keys(examples[0]));
    this.result = { root, classes };
    return this;
  }

  predict(examples: readonly Example[]): L[] {
    return classify(this.root, examples);
  }
}
