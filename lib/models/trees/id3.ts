// @algorithm
// ID3: a tree on categorical attributes, with one branch for each value, chosen by information gain.
import { argmax, range } from "../../array/vector";
import { listOf, text } from "../../core/options";
import { checkFitArguments, Estimator } from "../estimator";
import { checkFeatures } from "../identifiers";
import { type AnyLabel, encodeClasses, type Label, type Values } from "../input";
import { accuracyOf } from "../scores";
import { isFrame } from "../../table/convert";
import { featureTable } from "../../table/features";
import { gainOf } from "./criteria";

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

/** Records, or a danfo or polars frame. */
type Examples = readonly Example[] | { readonly columns: string[] };

function toExamples(given: Examples): readonly Example[] {
  if (isFrame(given)) return featureTable("ID3", given).toRecords() as Example[];
  if (Array.isArray(given)) return given;
  throw new TypeError("ID3: the examples must be a list of records, or a data frame.");
}

export interface ID3Options {
  /** Default: all the keys of the first example. */
  attributes?: readonly string[];
}

export class ID3<L extends Label = AnyLabel> extends Estimator<
  ID3Options,
  { root: CategoricalNode<L>; classes: L[] }
> {
  readonly kind = "classifier";

  constructor(options: ID3Options = {}) {
    super(options, { attributes: listOf(text) });
  }

  get root(): CategoricalNode<L> {
    return this.state.root;
  }

  get classes(): L[] {
    return [...this.state.classes];
  }

  fit(X: Examples, y: Values<L>): this {
    checkFitArguments(this.name, arguments.length);
    const examples = toExamples(X);
    if (examples.length === 0) throw new RangeError("ID3: the list of examples is empty.");
    const { classes, codes } = encodeClasses("ID3", y, examples.length);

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
        gainOf(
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

    const attributes = this.options.attributes ?? Object.keys(examples[0]);
    const root = grow(range(examples.length), attributes);
    const used = Object.keys(root.gains ?? {});
    if (!Array.isArray(examples[0])) checkFeatures("ID3", featureTable("ID3", examples, used), y);
    this.learned = { root, classes };
    return this;
  }

  predict(X: Examples): L[] {
    return classify(this.root, toExamples(X));
  }

  /** The accuracy on these examples. */
  score(X: Examples, y: Values<L>): number {
    return accuracyOf("ID3.score", y, this.predict(X), this.classes);
  }

  protected override facts(): Record<string, unknown> {
    return { root: this.root.attribute, gains: this.root.gains };
  }
}
